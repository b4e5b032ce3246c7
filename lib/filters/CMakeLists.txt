breakroom_library(filters USES boards context PACKAGES icu-uc)
