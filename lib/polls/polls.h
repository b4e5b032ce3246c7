// Polls, with the totals that they show.
#pragma once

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
// Of serials as links name them.
std::vector<std::string> those_that_exist(db::Tx& tx, const std::vector<std::string>& serials);

// Rewrites the table, whose old row versions would tell which count each voter raised.
void forget_old_counts(db::Connection& connection);

}  // namespace breakroom::polls
