breakroom_library(log)
