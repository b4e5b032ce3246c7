// Boards, and who may read them.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "lib/boards/names.h"
#include "lib/db/db.h"

namespace breakroom::boards {

enum class Access { kPublic, kMembers, kDomains };

const char* name_of(Access access);
Access parse_access(std::string_view name);

struct Settings {
  std::string title;
  std::string rules;
  Access access = Access::kPublic;
  std::vector<std::string> domains;
  int max_threads = 500;
  int bump_limit = 500;
  int post_limit = 1000;
  bool poster_ids = false;
  bool read_only = false;
  int slow_seconds = 0;
};

struct Reader {
  std::int64_t account_id = 0;  // 0 is a visitor.
  std::string domain;           // Of a mailbox whose proof still holds.
};

struct Board {
  int id = 0;
  std::string name;
  Settings settings;
  bool is_public = false;                    // Never, while the site is closed.
  std::vector<std::int64_t> moderators;      // Those who were given this board.
  std::int64_t modified = 0;                 // Its pages' stamp; 0 while they are ahead of it.
  std::int64_t removals = 0;                 // Grows when staff or an author take something off it.
  std::map<int, std::int64_t> busy_threads;  // In a Directory, the stamps of those changed lately.

  bool admits(const Reader& reader) const;
};

// The boards, with the state of the site.
struct Directory {
  bool closed = false;
  std::string release;
  std::int64_t pages_since = 0;
  std::map<std::string, Board> boards;

  std::vector<int> ids_for(const Reader& reader) const;  // Of the boards that admit them.

  static Directory parse(const std::string& json);
  static Directory load(db::Tx& tx);
};

// What `Directory::parse` reads: the same bytes until something changes.
std::string directory_json(db::Tx& tx);

std::optional<Board> find_board(db::Tx& tx, const BoardName& name);

// These refuse with `not_found`.
Board require_board(db::Tx& tx, const BoardName& name);
Board require_board(db::Tx& tx, int id);

}  // namespace breakroom::boards
