breakroom_library(fields USES refusal text)
