// Polls. The site keeps who has voted, under a keyed hash, and the totals: never a choice.
#pragma once

#include <vector>

#include "lib/accounts/account.h"
#include "lib/boards/board.h"

namespace breakroom::posting {

// One a line: none, or 2 to 10 different ones of up to 100 characters.
std::vector<std::string> poll_options(std::string_view typed);

// Options count from 1. Refuses a second vote, and an account that is newer than the poll.
void vote(const Site& site, db::Tx& tx, const accounts::Account& account,
          const boards::Board& board, int thread, std::string_view option);

// Rewrites the table, whose old row versions would tell which count each voter raised.
void forget_old_counts(db::Connection& connection);

}  // namespace breakroom::posting
