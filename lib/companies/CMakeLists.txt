breakroom_library(companies USES fields mail)
