#include <curl/curl.h>
#include <unistd.h>

#include "cmd/admin/doctor/checks.h"
#include "lib/companies/mail_allowance.h"
#include "lib/mail/address.h"
#include "lib/mail/transport.h"
#include "lib/refusal/refusal.h"

namespace breakroom::admin {
namespace {

const char* mend_for(CURLcode status) {
  switch (status) {
    case CURLE_LOGIN_DENIED:
      return "check mail.username and mail.password";
    case CURLE_USE_SSL_FAILED:
      return "use the relay's port for TLS; one on a network that you trust may do without, with "
             "mail.require_tls = false and no login";
    case CURLE_PEER_FAILED_VERIFICATION:
      return "put the name on the relay's certificate in mail.relay, or install its authority's";
    default:
      return "check the host and port in mail.relay, and that this host may connect there: many "
             "providers block port 25, and port 465 needs smtps://";
  }
}

// Goes as far as a mail would before it names its sender: the greeting, TLS and the login.
void greet(const Config::Mail& config) {
  const mail::Relay relay = mail::open_relay(config);
  CURL* curl = relay.get();
  curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, "NOOP");
  curl_easy_setopt(curl, CURLOPT_NOBODY, 1L);
  curl_easy_setopt(curl, CURLOPT_TIMEOUT, 10L);
  if (const CURLcode status = curl_easy_perform(curl); status != CURLE_OK) {
    throw Fault(config.relay + ": " + curl_easy_strerror(status), mend_for(status));
  }
}

void check_outgoing(Call& call) {
  std::int64_t failing = 0;
  std::string domains;
  try {
    db::Tx tx(call.db());
    failing = mail::read_backlog(tx).failing;
    for (const std::string& domain :
         companies::domains_at_mail_limit(call.config(), tx, Clock().now()))
      domains += " " + domain;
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
  if (config.directory.empty()) {
    greet(config);
  } else if (::access(config.directory.c_str(), W_OK) != 0) {
    throw Fault("the site cannot write in " + config.directory.string(),
                "make that folder, or remove mail.directory to use the relay");
  }
  if (call.has("--mail-to")) {
    try {
      mail::Sender(config).send(Email::parse(call.text("--mail-to")).reveal(),
                                {"A test", "Mail from " + config.from + " reaches you.\n"});
    } catch (const Refusal&) {
      throw Fault("--mail-to is not an address", "give a bare one, such as you@example.org");
    }
  }
  check_outgoing(call);
  if (!config.directory.empty()) return "it lands in " + config.directory.string() + ", unsent";
  return config.relay + (call.has("--mail-to") ? " took a test mail" : " answers");
}

}  // namespace breakroom::admin
