breakroom_test(posts app)
