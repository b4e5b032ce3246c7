#include "lib/people/flash.h"

#include "lib/store/links.h"

namespace breakroom::flash {
namespace {

using TenMinutes = std::chrono::duration<std::int64_t, std::ratio<600>>;

constexpr Minutes kTextLifetime{30};
constexpr const char* kPurpose = "answer";

std::string id_of(const Context& context, const Secret& secret) {
  return context.keys.hash("answer id", secret.reveal());
}

}  // namespace

void save(const Context& context, db::Tx& tx, const Secret& secret, const Entry& entry) {
  const std::string id = id_of(context, secret);
  const Time sent = std::chrono::ceil<TenMinutes>(context.clock.now());
  tx.exec("INSERT INTO answers VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
          {id, context.keys.derive(secret).seal(kPurpose, entry.text).hex, sent});
  if (entry.owner)
    links::add(context, tx, {links::Kind::kAnswer, *entry.owner}, {{id, "", sent + kTextLifetime}});
}

std::optional<Record> find(const Context& context, db::Tx& tx, const Secret& secret) {
  const auto row =
      tx.find("SELECT CASE WHEN sent_at > $2 THEN sealed END AS sealed FROM answers WHERE id = $1",
              {id_of(context, secret), context.clock.now() - kTextLifetime});
  if (!row) return std::nullopt;
  if (row->is_null("sealed")) return Record();
  const crypto::Keys keys = context.keys.derive(secret);
  return Record{keys.open(kPurpose, {keys.sealing_key_id(), row->text("sealed")})};
}

void erase_texts_of(const Context& context, db::Tx& tx, AccountId owner) {
  tx.exec("UPDATE answers SET sealed = NULL WHERE id = ANY ($1)",
          {links::subjects_of(links::clear(context, tx, {links::Kind::kAnswer, owner}))});
}

void expire(db::Tx& tx, Time now) {
  tx.exec("DELETE FROM answers WHERE sent_at < $1", {now - Days(1)});
  tx.exec("UPDATE answers SET sealed = NULL WHERE sent_at <= $1 AND sealed IS NOT NULL",
          {now - kTextLifetime});
}

}  // namespace breakroom::flash
