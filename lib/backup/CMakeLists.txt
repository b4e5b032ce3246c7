breakroom_library(backup USES media process site_state PACKAGES libpq tomlplusplus)
