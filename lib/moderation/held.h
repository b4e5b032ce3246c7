// Staff's verdict on a post that is held for review. They are never told why it was held.
#pragma once

#include "lib/moderation/bans.h"

namespace breakroom::moderation {

void approve_held(db::Tx& tx, const Staff& staff, std::int64_t id);

// Call media::settle_after_commit.
void reject_held(const Site& site, db::Tx& tx, const Staff& staff, std::int64_t id,
                 const std::optional<Sentence>& sentence);

}  // namespace breakroom::moderation
