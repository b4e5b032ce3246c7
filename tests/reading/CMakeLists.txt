breakroom_test(reading app DATABASE)
