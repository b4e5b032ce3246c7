#include "lib/site/rate_limit.h"

#include "lib/refusal/refusal.h"

namespace breakroom {

void spend(const Site& site, db::Tx& tx, const RateLimit& limit, const std::string& subject,
           std::int64_t uses) {
  if (!site.config.limits.enabled || limit.seconds == 0) return;
  const db::Row row = tx.one(
      R"(INSERT INTO rate_limits AS r (key, uses, ends_at)
         VALUES ($1, $2, clock_timestamp() + make_interval(secs => $3))
         ON CONFLICT (key) DO UPDATE
         SET uses = CASE WHEN r.ends_at > clock_timestamp() THEN r.uses + $2 ELSE $2 END,
             ends_at = CASE WHEN r.ends_at > clock_timestamp() THEN r.ends_at
                            ELSE excluded.ends_at END
         RETURNING uses, greatest(1, ceil(extract(epoch FROM ends_at - clock_timestamp()))))",
      {site.keys.hash(limit.code, subject), uses, limit.seconds});
  if (row.bigint(0) <= limit.count) return;
  const std::int64_t wait = row.bigint(1);
  throw Refusal(Refusal::Kind::kTooOften, limit.code,
                {{"limit", limit.count},
                 {"period", limit.seconds},
                 {"wait", wait},
                 {"wait_minutes", (wait + kMinute - 1) / kMinute}});
}

void spend_now(const Site& site, const RateLimit& limit, const std::string& subject,
               std::int64_t uses) {
  if (!site.config.limits.enabled) return;
  db::Tx tx(site.db);
  spend(site, tx, limit, subject, uses);
  tx.commit();
}

void refund(const Site& site, db::Tx& tx, const RateLimit& limit, const std::string& subject) {
  const std::string key = site.keys.hash(limit.code, subject);
  tx.exec("UPDATE rate_limits SET uses = uses - 1 WHERE key = $1", {key});
  tx.exec("DELETE FROM rate_limits WHERE key = $1 AND uses <= 0", {key});
}

void forgive(const Site& site, db::Tx& tx, const RateLimit& limit, const std::string& subject) {
  tx.exec("DELETE FROM rate_limits WHERE key = $1", {site.keys.hash(limit.code, subject)});
}

void expire_rate_limits(db::Tx& tx) {
  tx.exec("DELETE FROM rate_limits WHERE ends_at < now()");
}

}  // namespace breakroom
