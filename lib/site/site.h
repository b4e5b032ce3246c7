#pragma once

#include "lib/config/config.h"
#include "lib/crypto/keys.h"
#include "lib/db/db.h"

namespace breakroom {

// What every action works with. A function that takes a db::Tx leaves the transaction to its
// caller. One that takes only this runs its own, because a step must commit even when the action
// is refused, or because slow work must stay outside.
struct Site {
  const Config& config;
  const crypto::Keys& keys;
  db::Connection& db;
};

}  // namespace breakroom
