#pragma once

#include <memory>
#include <string>

#include "lib/config/config.h"
#include "lib/mail/outbox.h"

namespace breakroom::mail {

// A libcurl handle with the relay's address, TLS and login set.
using Relay = std::unique_ptr<void, void (*)(void*)>;
Relay open_relay(const Config::Mail& config);

// Hands one mail to the relay, or to the mail directory. Its errors never name the recipient.
void send(const Config::Mail& config, const std::string& to, const Message& message);

}  // namespace breakroom::mail
