breakroom_library(reports USES posts)
