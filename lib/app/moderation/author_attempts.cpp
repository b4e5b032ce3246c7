#include "lib/app/moderation/author_attempts.h"

#include "lib/store/rate_limits.h"

namespace breakroom::actions {
namespace {

constexpr std::int64_t kAttemptsPerHour = 200;
constexpr std::int64_t kCostOfAMiss = 20;

}  // namespace

void attempt_on_author(Transaction& tx, const Staff& staff, BoardId board,
                       const std::function<void()>& act) {
  const RefusingLimit limit(Code::kTooManyAuthorActs, kAttemptsPerHour, Hours(1));
  if (staff.account) rate_limits::consume(tx.context, tx, limit, staff.account->str());
  tx.script("SAVEPOINT attempt");
  try {
    act();
  } catch (const Refusal& refusal) {
    if (refusal.code() != Code::kNoAuthor) throw;
    tx.script("ROLLBACK TO attempt");
    if (staff.account)
      rate_limits::count(tx.context, tx, limit, staff.account->str(), kCostOfAMiss - 1);
    // Not the post: every reader of the log would learn what its author has done.
    tx.log(staff, Act::kMissAuthor, board);
    tx.commit();
    throw;
  }
}

}  // namespace breakroom::actions
