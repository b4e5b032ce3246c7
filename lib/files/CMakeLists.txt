breakroom_library(files)
