#include "lib/mail/outbox.h"

#include "lib/crypto/random.h"

namespace breakroom::mail {

// The sealed text is the address, the subject and the body, with a line feed after the first two.
void enqueue(const Site& site, db::Tx& tx, const Email& to, const Message& message,
             std::int64_t lifetime_seconds) {
  const auto sealed =
      site.keys.seal("outbox", to.reveal() + "\n" + message.subject + "\n" + message.body);
  tx.exec(R"(INSERT INTO outbox (id, key_id, sealed, expires_at)
             VALUES ($1, $2, $3, now() + make_interval(secs => $4)))",
          {crypto::random_id(), sealed.key_id, sealed.hex, lifetime_seconds});
}

}  // namespace breakroom::mail
