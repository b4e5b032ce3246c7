// Mail waits in the database, sealed, until the relay takes it.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "lib/people/mail/address.h"
#include "lib/store/transaction.h"

namespace breakroom::mail {

struct Message {
  std::string subject;
  std::string body;
};

// The mail is dropped if it has not left within `lifetime`.
void enqueue(WriteTx& tx, const Email& to, const Message& message, Seconds lifetime);

// Tries each mail that is due, new ones first, and puts it off for longer each time it fails.
// One that the relay refuses for good is dropped, and `on_refused` gets its domain. A row that
// cannot be opened or removed is reported, and not sent. Several threads or hosts may deliver at
// once.
using OnRefused = std::function<void(WriteTx&, const Domain&)>;
void deliver_due(const Context& context, const OnRefused& on_refused);

struct Backlog {
  std::int64_t waiting = 0;
  std::int64_t failing = 0;  // Waiting mails that failed a try, or are behind one: see pause.h.
};

Backlog read_backlog(ReadTx& tx);

}  // namespace breakroom::mail
