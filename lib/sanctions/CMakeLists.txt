breakroom_library(sanctions USES posts)
