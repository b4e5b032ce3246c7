breakroom_library(backup USES boards media site PACKAGES libpq tomlplusplus)
