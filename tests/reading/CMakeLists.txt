breakroom_test(reading actions DATABASE)
