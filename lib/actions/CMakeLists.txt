breakroom_library(actions USES answers blackout erasures filters phrases rate_limits reading retention search weekly_counts)
