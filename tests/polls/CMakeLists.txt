breakroom_test(polls polls)
