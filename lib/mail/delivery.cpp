// Apart from outbox.cpp, so that the workers load no libcurl.
#include "lib/log/log.h"
#include "lib/mail/outbox.h"
#include "lib/mail/transport.h"
#include "lib/sealed/sealed.h"

namespace breakroom::mail {

bool deliver_next(const Context& context) {
  // The row stays locked while we send, so another host skips it and a crash frees it.
  db::Tx tx(context.db);
  const auto row = tx.find(R"(SELECT id, key_id, sealed, expires_at < $1 AS is_expired FROM outbox
                              WHERE due_at <= $1 ORDER BY due_at LIMIT 1 FOR UPDATE SKIP LOCKED)",
                           {context.clock.now()});
  if (!row) return false;
  bool is_done = true;
  try {
    if (row->boolean("is_expired")) {
      log_event("mail expired unsent");
    } else {
      const std::string text = context.keys.open("outbox", sealed::to_sealed(*row));
      const auto subject = text.find('\n') + 1;
      const auto body = text.find('\n', subject) + 1;
      send(context.config.mail, text.substr(0, subject - 1),
           {text.substr(subject, body - subject - 1), text.substr(body)});
    }
  } catch (const std::exception& error) {
    log_event("mail not sent", error.what());
    is_done = false;
  }
  if (is_done) {
    tx.exec("DELETE FROM outbox WHERE id = $1", {row->bigint("id")});
  } else {
    tx.exec(R"(UPDATE outbox SET tries = tries + 1,
                 due_at = $2::timestamptz + make_interval(secs => least(2 ^ tries, 120))
               WHERE id = $1)",
            {row->bigint("id"), context.clock.now()});
  }
  tx.commit();
  return true;
}

}  // namespace breakroom::mail
