breakroom_test(posting posting DATABASE)
