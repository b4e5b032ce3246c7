breakroom_library(access USES sanctions staff PACKAGES nlohmann_json)
