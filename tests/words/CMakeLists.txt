breakroom_test(words app)
