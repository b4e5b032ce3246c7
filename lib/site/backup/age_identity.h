// The secret keys of the program `age`, derived from the site's.
#pragma once

#include <map>

#include "lib/store/crypto/keys.h"

namespace breakroom::backup {

// One AGE-SECRET-KEY-1... for each sealing key, by its id. Stored backups depend on the derivation.
std::map<int, Secret> age_identities(const crypto::Keys& keys);

}  // namespace breakroom::backup
