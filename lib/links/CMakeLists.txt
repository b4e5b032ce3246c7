breakroom_library(links USES sealed)
