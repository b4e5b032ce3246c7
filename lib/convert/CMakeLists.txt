breakroom_library(convert USES refusal PACKAGES nlohmann_json)
