breakroom_library(actions USES answers blackout filters phrases rate_limits reading retention search)
