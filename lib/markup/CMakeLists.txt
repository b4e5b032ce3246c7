breakroom_library(markup USES text)
