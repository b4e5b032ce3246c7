find_package(Poco REQUIRED COMPONENTS Net)
breakroom_library(mail USES files log refusal site text PACKAGES libcurl libidn2)
target_link_libraries(mail PRIVATE Poco::Net)
