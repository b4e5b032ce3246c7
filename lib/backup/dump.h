// The database's part of a backup, through pg_dump and pg_restore.
#pragma once

#include <string>

#include "lib/files/files.h"

namespace breakroom::backup {

// `snapshot` is from pg_export_snapshot(), in a transaction that is still open.
void dump_database(const std::string& connection, const std::string& snapshot,
                   const files::Path& file);

// Into an empty database: all of it, or nothing.
void load_database(const std::string& connection, const files::Path& file);

}  // namespace breakroom::backup
