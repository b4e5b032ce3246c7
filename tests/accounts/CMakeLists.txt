breakroom_test(accounts accounts DATABASE)
