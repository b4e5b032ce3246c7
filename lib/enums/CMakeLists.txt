breakroom_library(enums)
