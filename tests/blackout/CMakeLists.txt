breakroom_test(blackout app)
