// Limits of rate, counted in the database so that they hold across workers and hosts. A row is
// written with what it counts, so a limit on posts, votes or reports takes a name from the author
// key as its subject, and never the account.
#pragma once

#include "lib/base/refusal/refusal.h"
#include "lib/store/transaction.h"

namespace breakroom {

// At most `count` uses in the `period` that follows the first. A change of the period applies to
// one that has begun.
struct RateLimit {
  std::string name;  // Uses with the same name and subject share a count.
  std::int64_t count = 1;
  Seconds period{0};
};

// A limit whose refusal gets `limit`, `period`, `wait` and `wait_minutes`.
struct RefusingLimit : RateLimit {
  RefusingLimit(Code refusal, std::int64_t most, Seconds within)
      : RateLimit{name_of(refusal), most, within}, code(refusal) {}

  Code code;
};

namespace rate_limits {

// Counts uses by `subject`, if the transaction commits. Past the limit, returns the time to wait.
std::optional<Seconds> count(WriteTx& tx, const RateLimit& limit, const std::string& subject,
                             std::int64_t uses = 1);

// Counts uses as `count` does, but refuses past the limit.
void consume(WriteTx& tx, const RefusingLimit& limit, const std::string& subject,
             std::int64_t uses = 1);

// Consumes in a transaction of its own, for attempts that count even when they fail.
void consume_now(const Context& context, const RefusingLimit& limit, const std::string& subject,
                 std::int64_t uses = 1);

// Refuses if the limit has no use left, and counts none.
void require_room(ReadTx& tx, const RefusingLimit& limit, const std::string& subject);

// Leaves no trace of any of the subject's uses.
void reset(WriteTx& tx, const RateLimit& limit, const std::string& subject);

void expire(WriteTx& tx);

}  // namespace rate_limits
}  // namespace breakroom
