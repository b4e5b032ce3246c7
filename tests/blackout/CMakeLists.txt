breakroom_test(blackout blackout)
