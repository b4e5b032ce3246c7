breakroom_library(media USES convert log posts)
