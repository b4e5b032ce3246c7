breakroom_test(crypto app)
