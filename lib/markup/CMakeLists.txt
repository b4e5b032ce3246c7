find_package(Poco REQUIRED COMPONENTS Foundation GLOBAL)
breakroom_library(markup USES text Poco::Foundation PACKAGES icu-uc)
