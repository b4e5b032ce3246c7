breakroom_library(polls USES markup posts)
