breakroom_library(site USES config crypto db refusal text)
