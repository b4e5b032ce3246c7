breakroom_test(freshness app DATABASE)
