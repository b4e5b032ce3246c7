#include "lib/people/accounts/mailboxes.h"

#include "lib/store/crypto/random.h"

namespace breakroom::accounts {

std::string address_hash(const Context& context, const Email& email) {
  return context.keys.hash("mailbox", email.reveal());
}

Mailbox store_mailbox(WriteTx& tx, const Email& email) {
  const auto address = tx.keys.seal(kSealedAddresses.purpose, email.reveal());
  const db::Row row = tx.one(
      R"(INSERT INTO mailboxes (id, lookup, domain, key_id, sealed) VALUES ($1, $2, $3, $4, $5)
         ON CONFLICT (lookup) DO UPDATE SET domain = $3, key_id = $4, sealed = $5
         RETURNING id, lookup, (barred_until >= $6) IS TRUE AS is_barred)",
      {crypto::random_id(), address_hash(tx, email), email.domain().ascii(), address.key_id,
       address.hex, tx.clock.today()});
  return {row.get<MailboxId>("id"), row.text("lookup"), row.boolean("is_barred")};
}

std::optional<Secret> open_address(ReadTx& tx, MailboxId id) {
  const auto row =
      tx.find("SELECT key_id, sealed FROM mailboxes WHERE id = $1 AND sealed IS NOT NULL", {id});
  if (!row) return std::nullopt;
  return Secret(tx.keys.open(kSealedAddresses.purpose, sealed::to_sealed(*row)));
}

std::int64_t count_taker(WriteTx& tx, MailboxId id) {
  return tx.one("UPDATE mailboxes SET takers = takers + 1 WHERE id = $1 RETURNING takers", {id})
      .bigint("takers");
}

void bar_mailbox(WriteTx& tx, MailboxId id, std::optional<Date> last_day) {
  tx.exec("UPDATE mailboxes SET barred_until = $2 WHERE id = $1", {id, last_day});
}

// Whole days and months: a time would match that of the posts which left with the account.
void release_mailbox(WriteTx& tx, MailboxId id, Days kept_for) {
  const Days days = std::max(Days(tx.config.retention.address_days), kept_for);
  tx.exec(R"(UPDATE mailboxes SET kept_until = greatest(kept_until, $2),
               known_until = CASE WHEN takers > 0 THEN date_trunc('month', $3::date) + interval '13 months' END
             WHERE id = $1)",
          {id, Time(tx.clock.today() + days + Days(days > Days(0) ? 1 : 0)), tx.clock.today()});
  expire_mailboxes(tx, id);
}

void expire_mailboxes(WriteTx& tx, std::optional<MailboxId> only) {
  const std::string is_unused = " NOT EXISTS (SELECT FROM accounts WHERE mailbox_id = m.id) ";
  const std::string is_forgotten =
      " (greatest(known_until, barred_until) >= $2::date) IS NOT TRUE ";
  // Locked first, so that the statements after it see a sign-up that has just taken one.
  const auto ids =
      db::column<MailboxId>(tx.exec("SELECT id FROM mailboxes m WHERE coalesce(id = $1, true) AND" +
                                        is_unused + "AND (kept_until <= $3 OR sealed IS NULL AND" +
                                        is_forgotten + ") FOR UPDATE SKIP LOCKED",
                                    {only, tx.clock.today(), tx.clock.now()}),
                            "id");
  tx.exec("DELETE FROM mailboxes m WHERE id = ANY ($1) AND" + is_unused + "AND" + is_forgotten,
          {ids, tx.clock.today()});
  tx.exec(R"(UPDATE mailboxes m SET domain = NULL, key_id = NULL, sealed = NULL, kept_until = NULL
             WHERE id = ANY ($1) AND)" +
              is_unused,
          {ids});
}

}  // namespace breakroom::accounts
