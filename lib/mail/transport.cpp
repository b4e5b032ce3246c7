#include "lib/mail/transport.h"

#include <Poco/Net/MailMessage.h>
#include <Poco/Net/MailRecipient.h>
#include <Poco/String.h>
#include <curl/curl.h>

#include <chrono>
#include <memory>
#include <sstream>

#include "lib/crypto/random.h"
#include "lib/files/files.h"

namespace breakroom::mail {
namespace {

std::string compose(const std::string& from, const std::string& to, const Message& message) {
  Poco::Net::MailMessage mime;
  mime.setSender(from);
  mime.addRecipient({Poco::Net::MailRecipient::PRIMARY_RECIPIENT, to});
  mime.setSubject(Poco::Net::MailMessage::encodeWord(message.subject));
  mime.set("Message-ID",
           "<" + crypto::random_name(24) + "@" + from.substr(from.find('@') + 1) + ">");
  mime.set("MIME-Version", "1.0");
  mime.set("Auto-Submitted", "auto-generated");
  mime.setContentType("text/plain; charset=utf-8");
  mime.setContent(Poco::replace(message.body, "\n", "\r\n"));
  std::ostringstream bytes;
  mime.write(bytes);
  return std::move(bytes).str();
}

std::size_t read_some(char* buffer, std::size_t size, std::size_t count, void* source) {
  auto& rest = *static_cast<std::string_view*>(source);
  const std::size_t copied = rest.copy(buffer, size * count);
  rest.remove_prefix(copied);
  return copied;
}

void send_smtp(CURL* curl, const std::string& from, const std::string& to, std::string_view bytes) {
  const std::unique_ptr<curl_slist, void (*)(curl_slist*)> recipients(
      curl_slist_append(nullptr, to.c_str()), curl_slist_free_all);
  curl_easy_setopt(curl, CURLOPT_MAIL_FROM, from.c_str());
  curl_easy_setopt(curl, CURLOPT_MAIL_RCPT, recipients.get());
  curl_easy_setopt(curl, CURLOPT_UPLOAD, 1L);
  curl_easy_setopt(curl, CURLOPT_READFUNCTION, read_some);
  curl_easy_setopt(curl, CURLOPT_READDATA, &bytes);
  curl_easy_setopt(curl, CURLOPT_TIMEOUT, 30L);
  const CURLcode status = curl_easy_perform(curl);
  if (status == CURLE_OK) return;
  // The relay's own words would quote the address.
  long reply = 0;
  curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &reply);
  throw std::runtime_error(std::string(curl_easy_strerror(status)) + ", SMTP reply " +
                           std::to_string(reply));
}

}  // namespace

Relay open_relay(const Config::Mail& config) {
  Relay owner(curl_easy_init(), curl_easy_cleanup);
  CURL* curl = owner.get();
  curl_easy_setopt(curl, CURLOPT_URL, config.relay.c_str());
  curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "smtp,smtps");
  curl_easy_setopt(curl, CURLOPT_DEFAULT_PROTOCOL, "smtp");
  curl_easy_setopt(curl, CURLOPT_PROXY, "");
  // A password never travels in clear.
  if (config.require_tls || !config.username.empty()) {
    curl_easy_setopt(curl, CURLOPT_USE_SSL, static_cast<long>(CURLUSESSL_ALL));
  }
  if (!config.username.empty()) {
    curl_easy_setopt(curl, CURLOPT_USERNAME, config.username.c_str());
    curl_easy_setopt(curl, CURLOPT_PASSWORD, config.password.c_str());
  }
  return owner;
}

void Sender::send(const std::string& to, const Message& message) {
  const std::string bytes = compose(config_.from, to, message);
  if (config_.directory.empty()) {
    if (!relay_) relay_ = open_relay(config_);
    return send_smtp(relay_.get(), config_.from, to, bytes);
  }
  const auto now = std::chrono::system_clock::now().time_since_epoch().count();
  files::replace(config_.directory / (std::to_string(now) + ".eml"), bytes,
                 files::Durability::kVolatile);
}

}  // namespace breakroom::mail
