#pragma once

#include "lib/site/site.h"

namespace breakroom::accounts {

// Seals again, under the newest key, a batch of what an older one sealed. Returns how many rows; 0
// once none is left. Each batch stands alone, so the work can stop anywhere.
int reseal_batch(const Site& site, db::Tx& tx);

// How many rows an older key still seals.
std::int64_t count_under_old_keys(const Site& site, db::Tx& tx);

// One sealed text for each table and key, with its purpose.
std::vector<std::pair<std::string, crypto::Sealed>> sample_sealed(db::Tx& tx);

}  // namespace breakroom::accounts
