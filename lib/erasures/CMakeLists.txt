breakroom_library(erasures USES posts)
