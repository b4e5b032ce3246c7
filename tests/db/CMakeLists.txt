breakroom_test(db context DATABASE)
