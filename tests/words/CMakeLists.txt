breakroom_test(words words)
