#include "migrations/pay_polls.h"

#include <sstream>

#include "lib/forum/polls/number_counts.h"

namespace breakroom::migrations {
namespace {

std::vector<int> old_buckets() {
  constexpr int kLargest = 1'000'000'000;
  std::vector<int> amounts{0, 1, 2, 3, 4, 5, 6, 7, 8, 9};
  for (int unit = 1; unit <= kLargest / 100; unit *= 10) {
    for (int units = 10; units < 100; units += units < 20 ? 1 : units < 50 ? 2 : 5)
      amounts.push_back(units * unit);
  }
  amounts.push_back(kLargest);
  return amounts;
}

}  // namespace

// For each option, the text had how many answers its plot showed, and then each bucket's count.
void convert_pay_polls(WriteTx& tx) {
  const std::vector<int> buckets = old_buckets();
  for (const db::Row& poll : tx.exec("SELECT id FROM number_counts")) {
    const std::int64_t serial = poll.bigint("id");
    std::istringstream text(tx.keys.open(
        polls::kSealedCounts.purpose,
        sealed::to_sealed(tx.one("SELECT * FROM number_counts WHERE id = $1", {serial}))));
    std::vector<polls::Counts> groups;
    for (int count = 0; text >> count;) {
      polls::Counts& counts = groups.emplace_back();
      for (const int amount : buckets) {
        if (text >> count && count > 0) counts[amount] = count;
      }
    }
    polls::store_counts(tx, serial, groups);
  }
}

}  // namespace breakroom::migrations
