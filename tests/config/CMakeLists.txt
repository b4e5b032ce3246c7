breakroom_test(config config)
