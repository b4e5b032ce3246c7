breakroom_library(phrases USES files refusal PACKAGES icu-i18n icu-uc tomlplusplus)
