breakroom_library(words USES text PACKAGES icu-i18n icu-uc)
target_link_libraries(words PRIVATE stemmer)
