breakroom_library(mail USES context faults files log refusal sealed text PACKAGES libcurl libidn2)
target_link_libraries(mail PRIVATE PocoNet PocoFoundation)
