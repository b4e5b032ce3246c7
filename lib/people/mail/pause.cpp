#include "lib/people/mail/pause.h"

namespace breakroom::mail {
namespace {

std::string settings_of(const Context& context) {
  const Config::Mail& mail = context.config.mail;
  return context.keys.hash("relay", mail.relay + "\n" + mail.username + "\n" + mail.password +
                                        "\n" + mail.from + "\n" + mail.directory.string());
}

}  // namespace

Pause check_pause(WriteTx& tx) {
  if (!tx.any("SELECT FROM mail_pause")) return Pause::kNone;
  return tx.any(
             "SELECT FROM mail_pause WHERE ends_at <= $1 OR settings <> $2 "
             "FOR UPDATE SKIP LOCKED",
             {tx.clock.now(), settings_of(tx)})
             ? Pause::kOver
             : Pause::kInForce;
}

// Senders that failed side by side, before any pause, count as one failure.
void extend_pause(WriteTx& tx, Pause found) {
  tx.exec(R"(INSERT INTO mail_pause AS p VALUES (true, $1, 1, $2::timestamptz + interval '1 minute')
             ON CONFLICT (only_row) DO UPDATE SET settings = $1, failures = p.failures + 1,
               ends_at = $2::timestamptz + least(2 ^ least(p.failures, 4), 15) * interval '1 minute'
             WHERE $3)",
          {settings_of(tx), tx.clock.now(), found == Pause::kOver});
}

void end_pause(WriteTx& tx) {
  tx.exec("DELETE FROM mail_pause");
}

}  // namespace breakroom::mail
