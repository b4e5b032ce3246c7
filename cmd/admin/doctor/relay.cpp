#include <unistd.h>

#include "cmd/admin/doctor/checks.h"
#include "lib/base/refusal/refusal.h"
#include "lib/people/companies/mail_allowance.h"
#include "lib/people/mail/address.h"
#include "lib/people/mail/pause.h"
#include "lib/people/mail/transport.h"

namespace breakroom::admin {
namespace {

const char* mend_for(const mail::RelayError& error) {
  using enum mail::RelayError::Kind;
  if (error.status == "5.7.30" || error.status == "5.7.139") {
    return "Microsoft 365 has turned off password logins for SMTP. Use another relay: INSTALL.md "
           "names some under \"Microsoft 365\"";
  }
  switch (error.kind) {
    case kLogin:
      return "check mail.username and mail.password, and that the relay offers AUTH PLAIN or LOGIN";
    case kNoTls:
      return "use the relay's port for TLS; one on a network that you trust may do without, with "
             "mail.require_tls = false and no login";
    case kCertificate:
      return "put the name on the relay's certificate in mail.relay, or install its authority's";
    case kSite:
    case kMail:
      return "check that the relay takes mail from this host and from mail.from, and look in its "
             "log for the reason";
    case kPassing:
      break;
  }
  return "check the host and port in mail.relay, and that this host may connect there: many "
         "providers block port 25, and port 465 needs smtps://";
}

void try_relay(Call& call) {
  const Config::Mail& config = call.config().mail;
  if (config.directory.empty()) {
    if (!mail::Relay(config).greet() && !config.username.empty()) {
      throw Fault(config.relay + " offers no login, so the password was not tried",
                  "use the relay's submission port, usually 587, or remove mail.username");
    }
  } else if (::access(config.directory.c_str(), W_OK) != 0) {
    throw Fault("the site cannot write in " + config.directory.string(),
                "make that folder, or remove mail.directory to use the relay");
  }
  if (!call.has("--mail-to")) return;
  mail::Sender(config).send(Email::parse(call.text("--mail-to")).reveal(),
                            {"A test", "Mail from " + config.from + " reaches you.\n"});
}

void check_outgoing(Call& call) {
  std::int64_t failing = 0;
  std::string domains;
  try {
    WriteTx tx(call.context_without_keys());
    failing = mail::read_backlog(tx).failing;
    for (const std::string& domain :
         companies::domains_at_mail_limit(call.config(), tx, Clock().now()))
      domains += " " + domain;
    // The relay has just taken a mail, so those that wait need not sit out their pause.
    if (call.has("--mail-to")) mail::end_pause(tx);
    tx.commit();
  } catch (const std::exception&) {  // The checks before this have said why.
    return;
  }
  if (failing > 0)
    throw std::runtime_error("mails that wait after a failed try: " + std::to_string(failing));
  if (!domains.empty()) {
    throw Fault("at the limit of codes that nobody has entered:" + domains,
                "if its mail is slow, raise limits.mails_per_domain and reload; if it is dropped, "
                "hand out invites. If someone is making up addresses, it passes within an hour of "
                "their stopping");
  }
}

}  // namespace

std::string check_mail(Call& call) {
  const Config::Mail& config = call.config().mail;
  try {
    try_relay(call);
  } catch (const mail::RelayError& error) {
    throw Fault(config.relay + ": " + error.what(), mend_for(error));
  } catch (const Refusal&) {
    throw Fault("--mail-to is not an address", "give a bare one, such as you@example.org");
  }
  check_outgoing(call);
  if (!config.directory.empty()) return "it lands in " + config.directory.string() + ", unsent";
  return config.relay + (call.has("--mail-to") ? " took a test mail" : " answers");
}

}  // namespace breakroom::admin
