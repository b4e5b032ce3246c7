breakroom_library(blackout USES text PACKAGES icu-i18n icu-uc)
