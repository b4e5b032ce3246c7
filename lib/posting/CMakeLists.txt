breakroom_library(posting USES accounts boards markup media text PACKAGES icu-uc)
