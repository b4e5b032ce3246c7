#pragma once

#include <cstdint>

#include "lib/store/db/id.h"

namespace breakroom {

using AccountId = db::Id<struct AccountTag, std::int64_t>;
using MailboxId = db::Id<struct MailboxTag, std::int64_t>;
using InviteId = db::Id<struct InviteTag, std::int64_t>;

// What the blacklist holds: one token's id, or the epoch that all of an account's tokens carry.
using TokenId = db::Id<struct TokenTag, std::int64_t>;

}  // namespace breakroom
