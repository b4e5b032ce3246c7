breakroom_library(faults USES db log)
