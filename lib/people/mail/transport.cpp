#include "lib/people/mail/transport.h"

#include <Poco/Net/MailMessage.h>
#include <Poco/Net/MailRecipient.h>
#include <Poco/String.h>

#include <chrono>
#include <sstream>

#include "lib/base/files/files.h"
#include "lib/store/crypto/random.h"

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

}  // namespace

void Sender::send(const std::string& to, const Message& message) {
  const std::string bytes = compose(config_.from, to, message);
  if (config_.directory.empty()) {
    if (!relay_) relay_.emplace(config_);
    return relay_->send(to, bytes);
  }
  const auto now = std::chrono::system_clock::now().time_since_epoch().count();
  files::replace(config_.directory / (std::to_string(now) + ".eml"), bytes,
                 files::Durability::kVolatile);
}

}  // namespace breakroom::mail
