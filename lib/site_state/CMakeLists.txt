breakroom_library(site_state USES db)
