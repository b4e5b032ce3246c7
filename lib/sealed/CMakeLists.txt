breakroom_library(sealed USES context)
