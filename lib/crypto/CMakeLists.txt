breakroom_library(crypto USES files text PACKAGES libcrypto libargon2 tomlplusplus)
