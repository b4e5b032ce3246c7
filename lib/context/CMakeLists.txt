breakroom_library(context USES clock config crypto db)
