breakroom_library(ticks USES log)
