#include "lib/store/rate_limits.h"

namespace breakroom::rate_limits {
namespace {

// Added to what a row stores. Its real count and time would tell which threads one account opened.
struct Masks {
  Masks(const Context& context, const std::string& key)
      : uses(context.keys.number("limit uses", key) / 2),
        time(context.keys.number("limit time", key) % Time::duration(Days(1'000'000)).count()) {}

  std::int64_t uses;
  Time::duration time;
};

}  // namespace

std::optional<Seconds> count(WriteTx& tx, const RateLimit& limit, const std::string& subject,
                             std::int64_t uses) {
  if (!tx.config.limits.enabled || limit.period == Seconds(0)) return std::nullopt;
  const std::string key = tx.keys.hash(limit.name, subject);
  const Masks masks(tx, key);
  const db::Row row = tx.one(
      R"(INSERT INTO rate_limits AS r (key, uses, period_seconds, ends_at)
         VALUES ($1, $2::bigint + $5::bigint, $3::int, $4::timestamptz + make_interval(secs => $3))
         ON CONFLICT (key) DO UPDATE SET (uses, period_seconds, ends_at) = (
           SELECT CASE WHEN ends > $4 THEN r.uses + $2 ELSE excluded.uses END, $3,
                  CASE WHEN ends > $4 THEN ends ELSE excluded.ends_at END
           FROM (SELECT r.ends_at + make_interval(secs => $3 - coalesce(r.period_seconds, $3)))
                begun (ends))
         RETURNING uses - $5 AS uses, ceil(extract(epoch FROM ends_at - $4)) AS wait)",
      {key, uses, limit.period.count(), tx.clock.now() + masks.time, masks.uses});
  if (row.bigint("uses") <= limit.count) return std::nullopt;
  return std::clamp(Seconds(row.bigint("wait")), Seconds(1), limit.period);
}

void consume(WriteTx& tx, const RefusingLimit& limit, const std::string& subject,
             std::int64_t uses) {
  const auto wait = count(tx, limit, subject, uses);
  if (!wait) return;
  throw Refusal(limit.code, {{"limit", limit.count},
                             {"period", limit.period.count()},
                             {"wait", wait->count()},
                             {"wait_minutes", std::chrono::ceil<Minutes>(*wait).count()}});
}

void consume_now(const Context& context, const RefusingLimit& limit, const std::string& subject,
                 std::int64_t uses) {
  if (!context.config.limits.enabled) return;
  WriteTx tx(context);
  consume(tx, limit, subject, uses);
  tx.commit();
}

void refund(WriteTx& tx, const RateLimit& limit, const std::string& subject) {
  const std::string key = tx.keys.hash(limit.name, subject);
  tx.exec("UPDATE rate_limits SET uses = uses - 1 WHERE key = $1", {key});
  tx.exec("DELETE FROM rate_limits WHERE key = $1 AND uses <= $2", {key, Masks(tx, key).uses});
}

void reset(WriteTx& tx, const RateLimit& limit, const std::string& subject) {
  tx.exec("DELETE FROM rate_limits WHERE key = $1", {tx.keys.hash(limit.name, subject)});
}

void expire(WriteTx& tx) {
  const auto keys = db::column<std::string>(tx.exec("SELECT key FROM rate_limits"), "key");
  std::vector<Time> nows;
  nows.reserve(keys.size());
  for (const std::string& key : keys) nows.push_back(tx.clock.now() + Masks(tx, key).time);
  tx.exec(R"(DELETE FROM rate_limits r USING unnest($1::text[], $2::timestamptz[]) w (key, now)
             WHERE r.key = w.key AND ends_at < w.now)",
          {keys, nows});
}

}  // namespace breakroom::rate_limits
