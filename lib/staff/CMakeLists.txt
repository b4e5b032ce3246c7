breakroom_library(staff USES posts)
