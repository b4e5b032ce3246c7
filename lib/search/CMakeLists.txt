breakroom_library(search USES posts site_state)
