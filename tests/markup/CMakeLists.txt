find_package(nlohmann_json REQUIRED)
breakroom_test(markup app nlohmann_json::nlohmann_json)
