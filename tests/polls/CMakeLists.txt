breakroom_test(polls app)
