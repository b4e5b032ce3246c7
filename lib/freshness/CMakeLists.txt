breakroom_library(freshness USES access log media site_state PACKAGES nlohmann_json)
