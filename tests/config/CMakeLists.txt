breakroom_test(config app)
