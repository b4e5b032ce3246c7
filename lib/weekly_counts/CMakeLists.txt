breakroom_library(weekly_counts USES posts)
