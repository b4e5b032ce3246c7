breakroom_test(links actions DATABASE)
