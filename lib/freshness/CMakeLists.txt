breakroom_library(freshness USES access faults log media site_state PACKAGES nlohmann_json)
