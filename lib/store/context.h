#pragma once

#include "lib/base/clock.h"
#include "lib/base/config/config.h"
#include "lib/store/crypto/keys.h"
#include "lib/store/db/db.h"

namespace breakroom {

// What every action and query works with.
struct Context {
  const Config& config;
  const crypto::Keys& keys;
  db::Connection& db;
  const Clock& clock;
};

}  // namespace breakroom
