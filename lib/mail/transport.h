#pragma once

#include <memory>
#include <string>

#include "lib/config/config.h"
#include "lib/mail/outbox.h"

namespace breakroom::mail {

// A libcurl handle with the relay's address, TLS and login set.
using Relay = std::unique_ptr<void, void (*)(void*)>;
Relay open_relay(const Config::Mail& config);

// Hands mails to the relay, over one connection while that lasts, or to the mail directory.
class Sender {
 public:
  explicit Sender(const Config::Mail& config) : config_(config) {}

  // Its errors never name the recipient.
  void send(const std::string& to, const Message& message);

 private:
  const Config::Mail& config_;
  Relay relay_{nullptr, nullptr};
};

}  // namespace breakroom::mail
