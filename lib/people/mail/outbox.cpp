#include "lib/people/mail/outbox.h"

#include "lib/store/crypto/random.h"

namespace breakroom::mail {

// The sealed text is the address, the subject and the body, with a line feed after the first two.
void enqueue(WriteTx& tx, const Email& to, const Message& message, Seconds lifetime) {
  const auto sealed =
      tx.keys.seal("outbox", to.reveal() + "\n" + message.subject + "\n" + message.body);
  const Time now = tx.clock.now();
  tx.exec(R"(INSERT INTO outbox (id, key_id, sealed, due_at, expires_at)
             VALUES ($1, $2, $3, $4, $5))",
          {crypto::random_id(), sealed.key_id, sealed.hex, now, now + lifetime});
}

Backlog read_backlog(ReadTx& tx) {
  const db::Row row = tx.one(R"(
      SELECT count(*), count(*) FILTER (WHERE tries > 0 OR EXISTS (SELECT FROM mail_pause)) AS failing
      FROM outbox)");
  return {row.bigint("count"), row.bigint("failing")};
}

}  // namespace breakroom::mail
