// Bans and warnings, as their account meets them. lib/moderation gives them.
#pragma once

#include <vector>

#include "lib/accounts/account.h"

namespace breakroom::accounts {

struct Sanction {
  std::int64_t id = 0;
  bool is_ban = false;
  bool site_wide = false;
  std::string board;
  int thread = 0;  // Both 0 for a post that was never published.
  int post = 0;
  std::string post_source;
  std::string reason;
  std::string created;
  std::string ends;  // "" is for good.
  std::string appeal;
  bool appeal_denied = false;
};

// Those in force that meet `condition`, on a table called `s`, newest first.
std::vector<Sanction> list_sanctions(db::Tx& tx, const std::string& condition, db::Params params);

std::vector<Sanction> sanctions_of(db::Tx& tx, std::int64_t account_id);
void mark_sanctions_seen(db::Tx& tx, std::int64_t account_id);

struct Standing {
  bool banned = false;          // From this board, or from the site.
  bool mailbox_banned = false;  // Another account on its mailbox is.
  bool warned = false;          // It has a warning that it has not seen.
};

// With board 0, only bans from the whole site count.
Standing standing_of(db::Tx& tx, const Account& account, int board_id);

// The same, but refuses an account that is banned.
Standing require_unbanned(db::Tx& tx, const Account& account, int board_id);

// A banned account has no token, so its appeal form carries this instead. It is good for that one
// appeal and nothing else.
Secret appeal_pass(const Site& site, std::int64_t sanction_id);
void appeal(const Site& site, db::Tx& tx, const Secret& pass, std::string_view text);

}  // namespace breakroom::accounts
