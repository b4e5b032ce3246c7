breakroom_library(answers USES accounts)
