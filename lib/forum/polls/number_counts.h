// The answers to a poll that asks for a number: a sealed count for each rounded amount of each
// group.
#pragma once

#include "lib/forum/polls/polls.h"
#include "lib/store/sealed.h"

namespace breakroom::polls {

struct Answer {
  int group;  // From 1, or 0 in a poll without groups.
  double amount;
};

// The poll must be locked.
void count_answer(WriteTx& tx, const Poll& poll, const Answer& answer);

// Replaces all the poll's answers, and draws the plots that are due. `groups` has the counts in the
// place of each of its options.
void store_counts(WriteTx& tx, std::int64_t poll_serial, const std::vector<Counts>& groups);

// A block holds some sixty different answers, so the row's size tells little.
inline constexpr sealed::Table kSealedCounts{"number_counts", "number counts", 768, 20};

}  // namespace breakroom::polls
