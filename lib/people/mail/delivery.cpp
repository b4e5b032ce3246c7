// Apart from outbox.cpp, so that the workers load no libcurl.
#include "lib/base/log.h"
#include "lib/people/mail/outbox.h"
#include "lib/people/mail/pause.h"
#include "lib/people/mail/transport.h"
#include "lib/store/faults.h"
#include "lib/store/sealed.h"

namespace breakroom::mail {
namespace {

using Failure = RelayError::Kind;

// Returns nothing if the relay took the mail.
std::optional<Failure> try_sending(Sender& sender, const std::string& text) {
  const auto subject = text.find('\n') + 1;
  const auto body = text.find('\n', subject) + 1;
  try {
    sender.send(text.substr(0, subject - 1),
                {text.substr(subject, body - subject - 1), text.substr(body)});
    return std::nullopt;
  } catch (const std::exception& error) {
    log_event("mail not sent", error.what());
    const auto* refusal = dynamic_cast<const RelayError*>(&error);
    return refusal != nullptr ? refusal->kind : Failure::kPassing;
  }
}

// Sets `taken` as soon as it has chosen a mail.
void deliver_next(const Context& context, Sender& sender, const OnRefused& on_refused,
                  const std::vector<std::int64_t>& bad, std::optional<std::int64_t>& taken) {
  // The row stays locked while we send, so another host skips it and a crash frees it.
  WriteTx tx(context);
  const auto row = tx.find(R"(SELECT id, key_id, sealed, expires_at < $1 AS is_expired FROM outbox
                              WHERE due_at <= $1 AND id <> ALL ($2::bigint[])
                              ORDER BY is_expired DESC, tries, due_at
                              LIMIT 1 FOR UPDATE SKIP LOCKED)",
                           {context.clock.now(), bad});
  if (!row) return;
  const Pause pause = row->boolean("is_expired") ? Pause::kNone : check_pause(tx);
  if (pause == Pause::kInForce) return;
  taken = row->bigint("id");
  // Removed first, since a row that stayed after its mail had gone would be sent in every run.
  tx.script("SAVEPOINT waiting");
  tx.exec("DELETE FROM outbox WHERE id = $1", {taken});
  if (row->boolean("is_expired")) {
    log_event("mail expired unsent");
    return tx.commit();
  }
  const std::string text = context.keys.open("outbox", sealed::to_sealed(*row));
  const auto failure = try_sending(sender, text);
  if (!failure || failure == Failure::kMail) {
    if (failure) on_refused(tx, Email::parse(text.substr(0, text.find('\n'))).domain());
    if (pause == Pause::kOver) end_pause(tx);
    return tx.commit();
  }
  tx.script("ROLLBACK TO waiting");
  tx.exec(R"(UPDATE outbox SET tries = tries + 1,
               due_at = $2::timestamptz + make_interval(secs => least(2 ^ tries, 120))
             WHERE id = $1)",
          {taken, context.clock.now()});
  if (failure == Failure::kLogin || failure == Failure::kSite) extend_pause(tx, pause);
  tx.commit();
}

}  // namespace

void deliver_due(const Context& context, const OnRefused& on_refused) {
  Sender sender(context.config.mail);
  faults::Run run(context.db, "mail");
  std::vector<std::int64_t> bad;
  for (;;) {
    std::optional<std::int64_t> taken;
    const bool is_sound =
        run.attempt([&] { deliver_next(context, sender, on_refused, bad, taken); });
    if (!taken) break;
    if (!is_sound) bad.push_back(*taken);
  }
  run.finish();
}

}  // namespace breakroom::mail
