breakroom_library(text USES refusal PACKAGES icu-uc)
