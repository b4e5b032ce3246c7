// The answers to a poll that asks for a number: a sealed count for each bucket of each group.
#pragma once

#include "lib/forum/polls/polls.h"
#include "lib/store/sealed.h"

namespace breakroom::polls {

struct Answer {
  int group;  // From 1, or 0 in a poll without groups.
  int amount;
};

// The poll must be locked. Each tenth answer draws again the plots that have over five new answers.
void count_answer(WriteTx& tx, const Poll& poll, const Answer& answer);

inline constexpr sealed::Table kSealedCounts{"number_counts", "number counts", crypto::kBlock, 20};

}  // namespace breakroom::polls
