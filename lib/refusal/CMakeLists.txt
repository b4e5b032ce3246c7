breakroom_library(refusal)
