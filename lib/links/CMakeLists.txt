breakroom_library(links USES faults sealed)
