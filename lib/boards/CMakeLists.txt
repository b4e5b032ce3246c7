breakroom_library(boards USES db fields mail)
