breakroom_library(actions USES blackout filters phrases rate_limits reading retention search)
