#include "fcgi/worker.h"

#include "lib/boards/settings.h"

namespace breakroom::web {

Worker::Worker(const files::Path& config_path)
    : config(load_config(config_path)),
      key_file(config.paths.keys),
      db(config.database.connection, db::Connection::Use::kServing),
      snapshot(config.paths.snapshot),
      looks(config),
      counters(config.paths.snapshot) {
  key_file.keys();
}

void Worker::announce() {
  if (has_announced) return;
  db::Tx tx(db);
  boards::announce_release(tx, looks.fingerprint());
  tx.commit();
  has_announced = true;
}

}  // namespace breakroom::web
