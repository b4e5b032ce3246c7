#include "fcgi/worker.h"

#include "lib/site/freshness/stamps.h"

namespace breakroom::web {

Worker::Worker(const files::Path& config_path)
    : config(load_config(config_path)),
      key_file(config.paths.keys),
      db(config.database.connection, db::Connection::Use::kServing),
      snapshot(config.paths.snapshot),
      templates(config),
      counters(config.paths.snapshot),
      debts(config.paths.snapshot) {
  key_file.keys();
}

void Worker::announce(db::Connection& connection) {
  if (has_announced) return;
  freshness::announce_release({config, key_file.keys(), connection, clock},
                              templates.fingerprint());
  has_announced = true;
}

}  // namespace breakroom::web
