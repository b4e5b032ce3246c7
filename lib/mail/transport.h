#pragma once

#include <string>

#include "lib/config/config.h"
#include "lib/mail/outbox.h"

namespace breakroom::mail {

// Hands one mail to the relay, or to the mail directory. Its errors never name the recipient.
void send(const Config::Mail& config, const std::string& to, const Message& message);

}  // namespace breakroom::mail
