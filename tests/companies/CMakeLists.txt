breakroom_test(companies app DATABASE)
