breakroom_test(moderation moderation)
