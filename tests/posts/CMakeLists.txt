breakroom_test(posts posts)
