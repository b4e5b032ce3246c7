breakroom_test(db site DATABASE)
