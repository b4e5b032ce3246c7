#include "lib/store/rate_limits.h"

namespace breakroom::rate_limits {
namespace {

bool applies(const Context& context, const RateLimit& limit) {
  return context.config.limits.enabled && limit.period != Seconds(0);
}

Seconds wait_of(const RateLimit& limit, const db::Row& row) {
  return std::clamp(limit.period - Seconds(row.bigint("age")), Seconds(1), limit.period);
}

Refusal refusal_of(const RefusingLimit& limit, Seconds wait) {
  return Refusal(limit.code, {{"limit", limit.count},
                              {"period", limit.period.count()},
                              {"wait", wait.count()},
                              {"wait_minutes", std::chrono::ceil<Minutes>(wait).count()}});
}

}  // namespace

std::optional<Seconds> count(WriteTx& tx, const RateLimit& limit, const std::string& subject,
                             std::int64_t uses) {
  if (!applies(tx, limit)) return std::nullopt;
  const Time now = tx.clock.now();
  const db::Row row = tx.one(
      R"(INSERT INTO rate_limits AS r VALUES ($1, $2, $3, $4)
         ON CONFLICT (key) DO UPDATE SET period_seconds = $4,
           uses = CASE WHEN r.began_at > $5 THEN r.uses + $2 ELSE $2 END,
           began_at = CASE WHEN r.began_at > $5 THEN r.began_at ELSE $3 END
         RETURNING uses, floor(extract(epoch FROM $3 - began_at)) AS age)",
      {tx.keys.hash(limit.name, subject), uses, now, limit.period.count(), now - limit.period});
  return row.bigint("uses") > limit.count ? std::optional(wait_of(limit, row)) : std::nullopt;
}

void consume(WriteTx& tx, const RefusingLimit& limit, const std::string& subject,
             std::int64_t uses) {
  if (const auto wait = count(tx, limit, subject, uses)) throw refusal_of(limit, *wait);
}

void consume_now(const Context& context, const RefusingLimit& limit, const std::string& subject,
                 std::int64_t uses) {
  if (!context.config.limits.enabled) return;
  WriteTx tx(context);
  consume(tx, limit, subject, uses);
  tx.commit();
}

void require_room(ReadTx& tx, const RefusingLimit& limit, const std::string& subject) {
  if (!applies(tx, limit)) return;
  const Time now = tx.clock.now();
  const auto row =
      tx.find(R"(SELECT floor(extract(epoch FROM $2 - began_at)) AS age FROM rate_limits
                              WHERE key = $1 AND began_at > $3 AND uses >= $4)",
              {tx.keys.hash(limit.name, subject), now, now - limit.period, limit.count});
  if (row) throw refusal_of(limit, wait_of(limit, *row));
}

void reset(WriteTx& tx, const RateLimit& limit, const std::string& subject) {
  tx.exec("DELETE FROM rate_limits WHERE key = $1", {tx.keys.hash(limit.name, subject)});
}

void expire(WriteTx& tx) {
  tx.exec("DELETE FROM rate_limits WHERE began_at + make_interval(secs => period_seconds) < $1",
          {tx.clock.now()});
}

}  // namespace breakroom::rate_limits
