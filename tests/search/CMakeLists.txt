breakroom_test(search actions DATABASE)
