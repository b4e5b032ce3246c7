// Mail waits in the database, sealed, until the relay takes it.
#pragma once

#include <cstdint>
#include <string>

#include "lib/mail/address.h"
#include "lib/site/site.h"

namespace breakroom::mail {

struct Message {
  std::string subject;
  std::string body;
};

// The mail is dropped if it has not left within `lifetime_seconds`.
void enqueue(const Site& site, db::Tx& tx, const Email& to, const Message& message,
             std::int64_t lifetime_seconds);

// Tries one mail that is due, and puts it off for longer each time it fails. Returns false if none
// was due.
bool deliver_next(const Site& site);

}  // namespace breakroom::mail
