breakroom_library(accounts USES mail phrases refusal site text PACKAGES libjwt liboath)
