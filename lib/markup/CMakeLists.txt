breakroom_library(markup USES text PACKAGES icu-uc)
target_link_libraries(markup PRIVATE PocoFoundation)
