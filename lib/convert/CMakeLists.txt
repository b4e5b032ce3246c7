breakroom_library(convert USES config files process refusal PACKAGES nlohmann_json)
