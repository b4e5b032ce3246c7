breakroom_library(process USES files)
