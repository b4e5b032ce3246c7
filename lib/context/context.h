#pragma once

#include "lib/clock/clock.h"
#include "lib/config/config.h"
#include "lib/crypto/keys.h"
#include "lib/db/db.h"

namespace breakroom {

// What every action works with. A function that also takes a db::Tx leaves the transaction to its
// caller.
struct Context {
  const Config& config;
  const crypto::Keys& keys;
  db::Connection& db;
  const Clock& clock;
};

}  // namespace breakroom
