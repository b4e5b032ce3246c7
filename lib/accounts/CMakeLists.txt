breakroom_library(accounts USES companies context fields mail sealed PACKAGES libjwt liboath)
