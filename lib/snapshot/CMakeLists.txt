breakroom_library(snapshot USES accounts boards files)
