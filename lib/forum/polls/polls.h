// Polls, with the totals that they show.
#pragma once

#include "lib/forum/polls/plot.h"
#include "lib/forum/posts/ids.h"
#include "lib/store/transaction.h"

namespace breakroom::polls {

// A poll can ask for a number instead of a choice. Then its first option is the question, and any
// others are its groups. Each has a plot, but the question's stays empty if there are groups. The
// question's `votes` are the answers of all groups, as far as they show.
struct Option {
  std::string text;
  int votes = 0;
  std::optional<Plot> plot;
};

inline bool asks_number(const std::vector<Option>& options) {
  return !options.empty() && options[0].plot;
}

struct Poll {
  std::int64_t serial;
  int option_count;
  bool asks_number = false;
};

// Takes one option a line: none, or 2 to 10 different ones of up to 100 characters.
std::vector<std::string> checked_options(std::string_view typed);
// A line of up to 100 characters, or "".
std::string checked_question(std::string_view typed);

void add(WriteTx& tx, ThreadId thread, const std::vector<std::string>& options, bool asks_number);
void set_options(WriteTx& tx, ThreadId thread, const std::vector<std::string>& options);

// The options of the opening posts among `ranges`, in order.
std::vector<std::pair<PostId, Option>> read_options(ReadTx& tx, const PostRanges& ranges);

std::optional<Poll> lock(WriteTx& tx, ThreadId thread);

}  // namespace breakroom::polls
