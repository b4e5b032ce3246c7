breakroom_library(retention USES posts)
