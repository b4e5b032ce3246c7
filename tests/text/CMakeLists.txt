breakroom_test(text app)
