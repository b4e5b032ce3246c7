breakroom_library(media USES convert files log refusal site)
