// Backups. docs/backup.md says what one holds.
#pragma once

#include <cstdint>
#include <functional>

#include "lib/base/config/config.h"
#include "lib/site/backup/manifest.h"
#include "lib/store/context.h"
#include "lib/store/crypto/keys.h"
#include "lib/store/db/db.h"
#include "lib/store/transaction.h"

namespace breakroom::backup {

using Progress = std::function<void(const char* what, std::int64_t done, std::int64_t total)>;

// A file of this name is in the media directory while a restore is unfinished.
inline constexpr const char* kRestoreMark = "restoring";

struct Made {
  files::Path folder;
  std::size_t lost_files = 0;  // The database names these files, but the store lacks them.
};

// Returns false for a database that has yet to be migrated. Throws if it was never set up.
bool has_present_schema(db::Connection& connection);

// Copies the site as it is at one moment, and removes expired backups. A backup has its name only
// once it is whole and on disk. `list_erasures` sees that moment too, and gives the text for
// erasures_file.h. It is not called for a database that has yet to be migrated.
using ListErasures = std::function<std::string(ReadTx&)>;
Made make(const Config& config, const ListErasures& list_erasures, const Progress& progress);

// Throws unless every file of the backup is there and matches its sum. It needs no keys.
void verify(const files::Path& folder, const Manifest& manifest, const Progress& progress);

// Makes an empty site into the one in `folder`, with `keys` as its keys. Changes nothing if the
// site is in use, the keys are wrong or the backup is damaged. If stopped, it can be run again.
// `bring_up_to_date` gets the restored database before any file is served, and must migrate it.
// It also gets the public disclosure key of the site that was replaced, if there was one.
using Update = std::function<void(const Context&, const std::optional<std::string>&)>;
void restore(const Config& config, const files::Path& folder, const crypto::Keys& keys,
             const Update& bring_up_to_date, const Progress& progress);

}  // namespace breakroom::backup
