#include "lib/mail/outbox.h"

#include "lib/crypto/random.h"
#include "lib/log/log.h"
#include "lib/mail/transport.h"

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

bool deliver_next(const Site& site) {
  // The row stays locked while we send, so another host skips it and a crash frees it.
  db::Tx tx(site.db);
  const auto row = tx.find(R"(SELECT id, key_id, sealed, expires_at < now() FROM outbox
                              WHERE due_at <= now() ORDER BY due_at LIMIT 1 FOR UPDATE SKIP LOCKED)");
  if (!row) return false;
  bool is_done = true;
  try {
    if (row->boolean(3)) {
      log_event("mail expired unsent");
    } else {
      const std::string text = site.keys.open("outbox", {row->integer(1), row->text(2)});
      const auto subject = text.find('\n') + 1;
      const auto body = text.find('\n', subject) + 1;
      send(site.config.mail, text.substr(0, subject - 1),
           {text.substr(subject, body - subject - 1), text.substr(body)});
    }
  } catch (const std::exception& error) {
    log_event("mail not sent", error.what());
    is_done = false;
  }
  tx.exec(is_done ? "DELETE FROM outbox WHERE id = $1" : R"(UPDATE outbox SET tries = tries + 1,
                         due_at = clock_timestamp() + make_interval(secs => least(2 ^ tries, 120))
                       WHERE id = $1)",
          {row->bigint(0)});
  tx.commit();
  return true;
}

}  // namespace breakroom::mail
