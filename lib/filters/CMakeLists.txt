breakroom_library(filters USES boards context markup posts words)
