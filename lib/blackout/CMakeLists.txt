breakroom_library(blackout USES markup words PACKAGES icu-uc)
