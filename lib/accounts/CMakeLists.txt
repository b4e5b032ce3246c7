breakroom_library(accounts USES companies context fields links mail PACKAGES libjwt liboath)
