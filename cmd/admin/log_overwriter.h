#pragma once

#include <cstdio>
#include <memory>

#include "lib/base/config/config.h"

namespace breakroom::admin {

// Overwrites PostgreSQL's log after a migration that asks for it: see migrations/old_log.h. That
// takes the superuser, so this opens a session as `postgres` while we are still root. It does
// nothing for a database that `setup` did not make.
class LogOverwriter {
 public:
  explicit LogOverwriter(const Config& config);
  void run_if_needed();

 private:
  const Config& config_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> psql_;
};

}  // namespace breakroom::admin
