// Polls. The site keeps who has voted, under a keyed hash, and the totals: never a choice.
#pragma once

#include "lib/accounts/ids.h"
#include "lib/context/context.h"
#include "lib/posts/key.h"

namespace breakroom::polls {

struct Option {
  std::string text;
  int votes = 0;
};

struct Poll {
  std::int64_t serial;  // Later polls have higher ones.
  int option_count;
};

// One a line: none, or 2 to 10 different ones of up to 100 characters.
std::vector<std::string> checked_options(std::string_view typed);

void add(db::Tx& tx, const ThreadKey& thread, const std::vector<std::string>& options);
// False if they were so already.
bool set_options(db::Tx& tx, const ThreadKey& thread, const std::vector<std::string>& options);

// Those of the opening posts among `ranges`, in order.
std::vector<std::pair<PostKey, Option>> read_options(db::Tx& tx, const PostRanges& ranges);

std::optional<Poll> lock(db::Tx& tx, const ThreadKey& thread);

// Options count from 1. Refuses a second vote.
void add_vote(const Context& context, db::Tx& tx, const Poll& poll, AccountId voter, int option);

// Rewrites the table, whose old row versions would tell which count each voter raised.
void forget_old_counts(db::Connection& connection);

}  // namespace breakroom::polls
