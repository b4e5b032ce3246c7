find_package(nlohmann_json REQUIRED)
breakroom_test(markup markup nlohmann_json::nlohmann_json)
