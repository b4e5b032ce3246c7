// What a worker loads at start, and retains from one request to the next.
#pragma once

#include "fcgi/counters.h"
#include "fcgi/view/template_set.h"
#include "lib/site/debts.h"
#include "lib/site/freshness/snapshot.h"
#include "lib/store/context.h"

namespace breakroom::web {

struct Worker {
  explicit Worker(const files::Path& config_path);

  Context context() { return {config, key_file.keys(), db, clock}; }

  // Tells the site which release renders its pages, once.
  void announce(db::Connection& connection);

  const Config config;
  const files::Path heartbeat = config.paths.snapshot / "confirmed";
  crypto::KeyFile key_file;
  db::Connection db;
  const Clock clock;
  freshness::SnapshotReader snapshot;
  accounts::TokenChecker tokens;
  const TemplateSet templates;
  Counters counters;
  Debts debts;
  bool has_announced = false;
};

}  // namespace breakroom::web
