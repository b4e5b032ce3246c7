breakroom_test(boards boards accounts DATABASE)
