breakroom_library(search USES reading site_state words)
