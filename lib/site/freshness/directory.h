// All boards with their stamps, and the state of the site: what the host's snapshot holds.
#pragma once

#include <map>

#include "lib/moderation/access/board.h"
#include "lib/site/freshness/stamps.h"

namespace breakroom::freshness {

struct BoardStamps {
  Stamp modified;
  std::int64_t removals = 0;  // Grows when staff or an author take something off the board.
  std::map<ThreadNumber, std::int64_t> busy_threads;  // The stamps of those that changed lately.
};

struct Directory {
  bool closed = false;
  std::string release;           // The fingerprint of the release that renders the pages.
  std::int64_t pages_since = 0;  // No page's Last-Modified is older.
  std::vector<Board> boards;     // By name.
  std::map<BoardId, BoardStamps> stamps;
  std::string notice;  // `pages_since` moves with it.
  std::string contact;

  const Board* find(std::string_view name) const;
  // Returns empty stamps for a board that is newer than this directory.
  const BoardStamps& stamps_of(BoardId board) const;

  // Returns nothing for what an older release wrote.
  static std::optional<Directory> parse(const std::string& json);
  static Directory load(ReadTx& tx);
};

// What `Directory::parse` reads: the same bytes until something changes.
std::string directory_json(ReadTx& tx);

}  // namespace breakroom::freshness
