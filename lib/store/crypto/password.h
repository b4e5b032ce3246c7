// Argon2id. Each call takes 64 MB for about a tenth of a second, so only slow workers make one.
#pragma once

#include <string>

#include "lib/store/crypto/secret.h"

namespace breakroom::crypto {

// A salt is in hex.
std::string new_salt();

// Returns a key that only this password gives. It must never be stored.
Secret stretch_password(const Secret& password, const std::string& salt);

}  // namespace breakroom::crypto
