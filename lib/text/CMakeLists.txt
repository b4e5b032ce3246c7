breakroom_library(text USES refusal PACKAGES icu-uc)
target_link_libraries(text PRIVATE csv)
