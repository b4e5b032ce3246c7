breakroom_test(search app DATABASE)
