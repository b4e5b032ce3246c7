breakroom_library(media USES convert faults log posts)
