breakroom_library(blackout USES markup words)
