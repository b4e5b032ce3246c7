breakroom_library(clock)
