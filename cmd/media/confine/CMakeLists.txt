breakroom_library(media_confine USES convert PACKAGES libseccomp)
