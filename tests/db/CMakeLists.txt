breakroom_test(db app DATABASE)
