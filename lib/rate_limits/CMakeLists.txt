breakroom_library(rate_limits USES context refusal)
