breakroom_library(reading USES access freshness markup polls reports)
