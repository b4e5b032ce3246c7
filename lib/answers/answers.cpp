#include "lib/answers/answers.h"

namespace breakroom::answers {
namespace {

using TenMinutes = std::chrono::duration<std::int64_t, std::ratio<600>>;

constexpr Minutes kTextLifetime{30};
constexpr const char* kPurpose = "answer";

std::string id_of(const Context& context, const Secret& secret) {
  return context.keys.hash("answer id", secret.reveal());
}

std::string owner_hash(const Context& context, AccountId owner) {
  return context.keys.hash("answer owner", owner.str());
}

}  // namespace

void keep(const Context& context, db::Tx& tx, const Secret& secret, const Answer& answer) {
  tx.exec("INSERT INTO answers VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING",
          {id_of(context, secret),
           answer.owner ? std::optional(owner_hash(context, *answer.owner)) : std::nullopt,
           context.keys.derive(secret).seal(kPurpose, answer.text).hex,
           Time(std::chrono::ceil<TenMinutes>(context.clock.now()))});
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
  tx.exec("UPDATE answers SET owner_hash = NULL, sealed = NULL WHERE owner_hash = $1",
          {owner_hash(context, owner)});
}

void expire(db::Tx& tx, Time now) {
  tx.exec("DELETE FROM answers WHERE sent_at < $1", {now - Days(1)});
  tx.exec(
      "UPDATE answers SET owner_hash = NULL, sealed = NULL WHERE sent_at <= $1 AND sealed IS NOT "
      "NULL",
      {now - kTextLifetime});
}

}  // namespace breakroom::answers
