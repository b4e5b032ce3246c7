// The database's part of a backup, through pg_dump and pg_restore. The clear dump of an encrypted
// backup is only ever in a pipe.
#pragma once

#include <optional>
#include <string>

#include "lib/base/files/files.h"
#include "lib/site/backup/age.h"

namespace breakroom::backup {

// `snapshot` is from pg_export_snapshot(), in a transaction that is still open.
void dump_database(const std::string& connection, int server_version, const std::string& snapshot,
                   const files::Path& file, const Age& age);

// Loads all of the dump into an empty database, or nothing. A plain backup has no `age`.
void load_database(const std::string& connection, int server_version, const files::Path& file,
                   const std::optional<Age>& age);

}  // namespace breakroom::backup
