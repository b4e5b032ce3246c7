breakroom_library(posts USES accounts boards markup)
