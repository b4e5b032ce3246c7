breakroom_test(filters filters DATABASE)
