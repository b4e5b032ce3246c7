// What a worker loads at start, and keeps from one request to the next.
#pragma once

#include "fcgi/counters.h"
#include "fcgi/view/looks.h"
#include "lib/site/site.h"
#include "lib/snapshot/snapshot.h"

namespace breakroom::web {

struct Worker {
  explicit Worker(const files::Path& config_path);

  // Tells the site which release draws its pages, once.
  void announce();

  const Config config;
  crypto::KeyFile key_file;
  db::Connection db;
  snapshot::Reader snapshot;
  accounts::TokenChecker tokens;
  const Looks looks;
  Counters counters;
  bool has_announced = false;
};

}  // namespace breakroom::web
