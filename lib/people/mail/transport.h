#pragma once

#include <optional>
#include <string>

#include "lib/base/config/config.h"
#include "lib/people/mail/outbox.h"
#include "lib/people/mail/relay.h"

namespace breakroom::mail {

// Hands mails to the relay, over one connection while that lasts, or to the mail directory.
class Sender {
 public:
  explicit Sender(const Config::Mail& config) : config_(config) {}

  // Its errors never name the recipient.
  void send(const std::string& to, const Message& message);

 private:
  const Config::Mail& config_;
  std::optional<Relay> relay_;
};

}  // namespace breakroom::mail
