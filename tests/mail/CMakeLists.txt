breakroom_test(mail app)
