breakroom_library(companies USES crypto fields mail)
