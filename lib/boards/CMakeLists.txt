breakroom_library(boards USES log mail markup media refusal site text PACKAGES nlohmann_json)
