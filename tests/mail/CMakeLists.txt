breakroom_test(mail mail)
