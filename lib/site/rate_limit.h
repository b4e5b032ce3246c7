// Limits of rate, counted in the database so that they hold across workers and hosts.
#pragma once

#include <cstdint>
#include <string>

#include "lib/site/site.h"

namespace breakroom {

inline constexpr std::int64_t kMinute = 60;
inline constexpr std::int64_t kHour = 60 * kMinute;
inline constexpr std::int64_t kDay = 24 * kHour;

// At most `count` uses in the `seconds` that follow the first.
struct RateLimit {
  std::string code;  // The refusal's, which gets `limit`, `period`, `wait` and `wait_minutes`.
  std::int64_t count = 1;
  std::int64_t seconds = 0;
};

// Counts uses by `subject`, or refuses. They count only if the transaction commits.
void spend(const Site& site, db::Tx& tx, const RateLimit& limit, const std::string& subject,
           std::int64_t uses = 1);

// The same in a transaction of its own, for attempts that count even when they fail.
void spend_now(const Site& site, const RateLimit& limit, const std::string& subject,
               std::int64_t uses = 1);

// Takes one use back, as if it had never been.
void refund(const Site& site, db::Tx& tx, const RateLimit& limit, const std::string& subject);

// Leaves no trace of any of the subject's uses.
void forgive(const Site& site, db::Tx& tx, const RateLimit& limit, const std::string& subject);

void expire_rate_limits(db::Tx& tx);

}  // namespace breakroom
