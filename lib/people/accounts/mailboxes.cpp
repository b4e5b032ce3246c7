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
         RETURNING id, lookup)",
      {crypto::random_id(), address_hash(tx, email), email.domain().ascii(), address.key_id,
       address.hex});
  return {row.get<MailboxId>("id"), row.text("lookup")};
}

std::optional<Secret> open_address(ReadTx& tx, MailboxId id) {
  const auto row =
      tx.find("SELECT key_id, sealed FROM mailboxes WHERE id = $1 AND sealed IS NOT NULL", {id});
  if (!row) return std::nullopt;
  return Secret(tx.keys.open(kSealedAddresses.purpose, sealed::to_sealed(*row)));
}

std::string address_hash_of(ReadTx& tx, MailboxId id) {
  return tx.one("SELECT lookup FROM mailboxes WHERE id = $1", {id}).text("lookup");
}

void release_mailbox(WriteTx& tx, MailboxId id) {
  // Whole days: a time would match that of the posts which left with the account.
  const Days days(tx.config.retention.address_days);
  tx.exec(R"(UPDATE mailboxes SET kept_until = $2
             WHERE id = $1 AND NOT EXISTS (SELECT FROM accounts WHERE mailbox_id = $1))",
          {id, Time(tx.clock.today() + days + Days(days > Days(0) ? 1 : 0))});
}

std::vector<MailboxId> lock_released_mailboxes(WriteTx& tx, std::optional<MailboxId> only,
                                               Time now) {
  const db::Rows rows = tx.exec(
      R"(SELECT id FROM mailboxes m WHERE (kept_until <= $1 OR key_id IS NULL)
           AND coalesce(id = $2, true)
           AND NOT EXISTS (SELECT FROM accounts WHERE mailbox_id = m.id)
         FOR UPDATE SKIP LOCKED)",
      {now, only});
  return db::column<MailboxId>(rows, "id");
}

void erase_address(WriteTx& tx, MailboxId id) {
  tx.exec(R"(UPDATE mailboxes SET domain = NULL, key_id = NULL, sealed = NULL, kept_until = NULL
             WHERE id = $1 AND sealed IS NOT NULL
               AND NOT EXISTS (SELECT FROM accounts WHERE mailbox_id = $1))",
          {id});
}

void remove_mailbox(WriteTx& tx, MailboxId id) {
  tx.exec(R"(DELETE FROM mailboxes
             WHERE id = $1 AND NOT EXISTS (SELECT FROM accounts WHERE mailbox_id = $1))",
          {id});
}

}  // namespace breakroom::accounts
