#include <curl/curl.h>
#include <unistd.h>

#include "cmd/admin/doctor/checks.h"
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

std::int64_t failing_mails(Call& call) {
  try {
    db::Tx tx(call.db());
    return mail::read_backlog(tx).failing;
  } catch (const std::exception&) {  // The checks before this have said why.
    return 0;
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
      mail::send(config, Email::parse(call.text("--mail-to")).reveal(),
                 {"A test", "Mail from " + config.from + " reaches you.\n"});
    } catch (const Refusal&) {
      throw Fault("--mail-to is not an address", "give a bare one, such as you@example.org");
    }
  }
  if (const auto count = failing_mails(call); count > 0) {
    throw std::runtime_error("mails that wait after a failed try: " + std::to_string(count));
  }
  if (!config.directory.empty()) return "it lands in " + config.directory.string() + ", unsent";
  return config.relay + (call.has("--mail-to") ? " took a test mail" : " answers");
}

}  // namespace breakroom::admin
