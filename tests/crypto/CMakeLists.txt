breakroom_test(crypto crypto)
