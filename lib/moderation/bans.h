// Bans and warnings, always given through a post. Each is a row of its own and none returns
// anything, so staff cannot tell a second ban from a first.
#pragma once

#include "lib/accounts/sanctions.h"
#include "lib/moderation/staff.h"

namespace breakroom::moderation {

struct Sentence {
  bool is_ban = true;
  std::string reason;
  std::optional<int> days;  // Without it, for good.
  bool site_wide = false;
};

// Refuses with `no_author` once the post's link to its account is erased.
std::int64_t require_author(db::Tx& tx, const PostKey& key);

// `key` names only a board for a post that was never published.
void sanction(const Site& site, db::Tx& tx, const Staff& staff, std::int64_t account_id,
              const PostKey& key, const std::string& source, const Sentence& sentence);

// Bans in force, those with an open appeal first.
std::vector<accounts::Sanction> list_bans(db::Tx& tx, const std::vector<int>& board_ids);
std::int64_t count_open_appeals(db::Tx& tx, const std::vector<int>& board_ids);

void lift_ban(db::Tx& tx, const Staff& staff, std::int64_t id);
void deny_appeal(db::Tx& tx, const Staff& staff, std::int64_t id);

// Lifts those that were given for the post. Returns how many.
int lift_bans_for(db::Tx& tx, const Staff& staff, const PostKey& key);

}  // namespace breakroom::moderation
