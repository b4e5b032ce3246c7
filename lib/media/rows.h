// The `files` table.
#pragma once

#include <optional>

#include "lib/db/db.h"
#include "lib/media/file.h"

namespace breakroom::media {

// The columns that `to_file` reads, of a table called `f`.
inline constexpr const char* kFileColumns =
    "f.name, f.extension, f.thumb_extension, f.width, f.height, f.thumb_width, f.thumb_height, "
    "f.bytes, f.duration_ms, f.spoiler, f.state, f.deleted_at IS NOT NULL";
inline constexpr int kFileColumnCount = 12;

File to_file(const db::Row& row);

// Whose file it is: a post's, or a pending post's.
struct Owner {
  int board_id = 0;
  std::optional<int> thread;
  std::optional<int> post;
  std::optional<std::int64_t> pending_id;
};

void insert_file(db::Tx& tx, const Owner& owner, int position, const File& file);

// Takes the name of a file or of its thumbnail.
std::optional<Owner> find_owner(db::Tx& tx, const std::string& file_name);

// The random part of the name of a file, a thumbnail or a source.
std::string stem_of(const std::string& file_name);

}  // namespace breakroom::media
