// Apart from outbox.cpp, so that the workers load no libcurl.
#include "lib/faults/faults.h"
#include "lib/log/log.h"
#include "lib/mail/outbox.h"
#include "lib/mail/transport.h"
#include "lib/sealed/sealed.h"

namespace breakroom::mail {
namespace {

// False if the relay did not take it.
bool try_sending(Sender& sender, const std::string& text) {
  const auto subject = text.find('\n') + 1;
  const auto body = text.find('\n', subject) + 1;
  try {
    sender.send(text.substr(0, subject - 1),
                {text.substr(subject, body - subject - 1), text.substr(body)});
    return true;
  } catch (const std::exception& error) {
    log_event("mail not sent", error.what());
    return false;
  }
}

// Sets `taken` as soon as it has chosen a mail.
void deliver_next(const Context& context, Sender& sender, const std::vector<std::int64_t>& bad,
                  std::optional<std::int64_t>& taken) {
  // The row stays locked while we send, so another host skips it and a crash frees it.
  db::Tx tx(context.db);
  const auto row = tx.find(R"(SELECT id, key_id, sealed, expires_at < $1 AS is_expired FROM outbox
                              WHERE due_at <= $1 AND id <> ALL ($2::bigint[])
                              ORDER BY tries, due_at LIMIT 1 FOR UPDATE SKIP LOCKED)",
                           {context.clock.now(), bad});
  if (!row) return;
  taken = row->bigint("id");
  // Removed first, since a row that stayed after its mail had gone would be sent in every round.
  tx.script("SAVEPOINT waiting");
  tx.exec("DELETE FROM outbox WHERE id = $1", {taken});
  if (row->boolean("is_expired")) {
    log_event("mail expired unsent");
  } else if (!try_sending(sender, context.keys.open("outbox", sealed::to_sealed(*row)))) {
    tx.script("ROLLBACK TO waiting");
    tx.exec(R"(UPDATE outbox SET tries = tries + 1,
                 due_at = $2::timestamptz + make_interval(secs => least(2 ^ tries, 120))
               WHERE id = $1)",
            {taken, context.clock.now()});
  }
  tx.commit();
}

}  // namespace

void deliver_due(const Context& context) {
  Sender sender(context.config.mail);
  faults::Round round(context.db, "mail");
  std::vector<std::int64_t> bad;
  for (;;) {
    std::optional<std::int64_t> taken;
    const bool is_sound = round.attempt([&] { deliver_next(context, sender, bad, taken); });
    if (!taken) break;
    if (!is_sound) bad.push_back(*taken);
  }
  round.finish();
}

}  // namespace breakroom::mail
