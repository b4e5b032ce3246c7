breakroom_test(freshness actions DATABASE)
