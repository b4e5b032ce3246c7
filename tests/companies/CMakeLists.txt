breakroom_test(companies companies context DATABASE)
