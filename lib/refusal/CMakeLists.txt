breakroom_library(refusal USES enums)
