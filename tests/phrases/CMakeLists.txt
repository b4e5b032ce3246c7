breakroom_test(phrases app)
