// How a backup holds the media: each file under a random name, since the real one is its address on
// the site, with the names in names.age. Plain backups, which earlier releases made, have each file
// as it is, and are read without an `age`.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "lib/site/backup/age.h"
#include "lib/site/backup/manifest.h"

namespace breakroom::backup {

struct StoredFile {
  std::string path;  // It starts at the backup's folder.
  std::string sum;
};

// The key is a file's name in the media directory.
using StoredFiles = std::map<std::string, StoredFile>;

StoredFile store_file(const files::Path& file, const files::Path& folder, const Age& age);
void extract_file(const files::Path& from, const files::Path& to, const std::optional<Age>& age);

// Enters the files in `manifest`, and writes their names.
void list_files(const StoredFiles& stored, const files::Path& folder, Manifest& manifest,
                const Age& age);
// Throws unless `age` is the backup's own, or absent for a plain backup.
StoredFiles listed_files(const files::Path& folder, const Manifest& manifest,
                         const std::optional<Age>& age);

}  // namespace breakroom::backup
