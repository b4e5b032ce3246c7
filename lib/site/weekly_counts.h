// How the whole site has gone, week by week. Only rounded sums leave the database or are stored.
#pragma once

#include "lib/store/transaction.h"

namespace breakroom::weekly_counts {

// Each count is rounded up to a multiple of this.
inline constexpr int kStep = 5;

struct Week {
  Date monday;
  std::int64_t members = 0;     // Open accounts at its end.
  std::int64_t posts = 0;       // Made in it.
  std::int64_t unanswered = 0;  // Threads opened in it that had no reply when the next week ended.
};

// Returns up to 26 weeks, from the site's first to today's.
std::vector<Week> read(ReadTx& tx, Date today);

// Stores the counts, so that they outlast pruned posts and deleted accounts.
void record(WriteTx& tx, Date today);

}  // namespace breakroom::weekly_counts
