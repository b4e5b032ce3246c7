breakroom_test(filters app DATABASE)
