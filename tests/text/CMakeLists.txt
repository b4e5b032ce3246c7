breakroom_test(text text)
