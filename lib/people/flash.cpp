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

void save(WriteTx& tx, const Secret& secret, const Entry& entry) {
  const std::string id = id_of(tx, secret);
  const Time sent = std::chrono::ceil<TenMinutes>(tx.clock.now());
  tx.exec("INSERT INTO flash VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
          {id, tx.keys.derive(secret).seal(kPurpose, entry.text).hex, sent});
  if (entry.owner)
    links::add(tx, {links::Kind::kAnswer, *entry.owner}, {{id, "", sent + kTextLifetime}});
}

std::optional<Record> find(ReadTx& tx, const Secret& secret) {
  const auto row =
      tx.find("SELECT CASE WHEN sent_at > $2 THEN sealed END AS sealed FROM flash WHERE id = $1",
              {id_of(tx, secret), tx.clock.now() - kTextLifetime});
  if (!row) return std::nullopt;
  if (row->is_null("sealed")) return Record();
  const crypto::Keys keys = tx.keys.derive(secret);
  return Record{keys.open(kPurpose, {keys.sealing_key_id(), row->text("sealed")})};
}

void erase_texts_of(WriteTx& tx, AccountId owner) {
  tx.exec("UPDATE flash SET sealed = NULL WHERE id = ANY ($1)",
          {links::subjects_of(links::clear(tx, {links::Kind::kAnswer, owner}))});
}

void expire(WriteTx& tx, Time now) {
  tx.exec("DELETE FROM flash WHERE sent_at < $1", {now - Days(1)});
  tx.exec("UPDATE flash SET sealed = NULL WHERE sent_at <= $1 AND sealed IS NOT NULL",
          {now - kTextLifetime});
}

}  // namespace breakroom::flash
