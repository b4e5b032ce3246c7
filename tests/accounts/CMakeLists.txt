breakroom_test(accounts app DATABASE)
