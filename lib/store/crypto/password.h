// Argon2id. Each call takes 64 MB for about a tenth of a second, so only slow workers make one.
#pragma once

#include <string>

#include "lib/store/crypto/secret.h"

namespace breakroom::crypto {

std::string hash_password(const Secret& password);

// With an empty `hash`, takes as long as with a real one and returns false.
bool verify_password(const std::string& hash, const Secret& password);

}  // namespace breakroom::crypto
