breakroom_library(moderation USES accounts boards posting PACKAGES icu-i18n icu-uc)
