// The tables `boards` and `former_board_names`. lib/moderation/access loads a board, together with
// who may read it.
#pragma once

#include "lib/forum/boards/name.h"
#include "lib/store/db/db.h"

namespace breakroom::boards {

inline constexpr int kMostThreads = 1'000'000;
inline constexpr int kMostPosts = 10'000;

// The widest first.
BREAKROOM_NAMED_ENUM(Access, kPublic, kMembers, kDomains)

// What admins set.
struct Settings {
  std::string title;
  std::string rules;
  Access access = Access::kPublic;
  std::vector<std::string> domains;
  int max_threads = 500;
  int bump_limit = 500;
  int post_limit = 1000;
  bool poster_ids = false;
  int archive_days = 365;  // How long a pruned thread stays readable. 0 is no archive.

  friend bool operator==(const Settings&, const Settings&) = default;
};

// What moderators set.
struct Restrictions {
  bool read_only = false;
  int slow_seconds = 0;
};

// Cleans settings as they were typed, or refuses them.
Settings checked(Settings typed);

// True if `next` lets in a reader whom `now` keeps out. Both are checked.
bool admits_more(const Settings& next, const Settings& now);

// The board that has the name, or had it. It may have been removed.
std::optional<BoardId> id_named(db::Tx& tx, const BoardName& name);

// Both refuse a name that another board has or had, since addresses with it still lead there.
BoardId add(db::Tx& tx, const BoardName& name, const Settings& settings);
void rename(db::Tx& tx, BoardId id, const BoardName& name);

// Refuses unless it is empty. Its names become free, unless they lead to threads that have moved.
void remove(db::Tx& tx, BoardId id);

void set_settings(db::Tx& tx, BoardId id, const Settings& settings);
// False if they were so already.
bool set_restrictions(db::Tx& tx, BoardId id, const Restrictions& restrictions);

ThreadNumber take_thread_id(db::Tx& tx, BoardId id);
bool has_given_out(db::Tx& tx, BoardId id, ThreadNumber thread);

}  // namespace breakroom::boards
