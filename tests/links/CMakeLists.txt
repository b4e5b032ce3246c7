breakroom_test(links app DATABASE)
