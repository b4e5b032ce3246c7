breakroom_test(phrases actions)
