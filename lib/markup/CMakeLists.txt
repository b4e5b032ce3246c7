breakroom_library(markup USES text PACKAGES icu-uc)
