// The tables `boards` and `former_board_names`. lib/moderation/access loads a board, together with
// who may read it.
#pragma once

#include "lib/forum/boards/name.h"
#include "lib/store/transaction.h"

namespace breakroom::boards {

inline constexpr int kMostThreads = 1'000'000;
inline constexpr int kMostPosts = 10'000;

// The widest access comes first.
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

// Returns true if `next` lets in a reader whom `now` shuts out. Each must come from `checked`.
bool admits_more(const Settings& next, const Settings& now);

// The board that has the name, or had it. It may have been removed.
std::optional<BoardId> id_named(ReadTx& tx, const BoardName& name);

// Nobody else changes a locked board, posts on it, or moves a thread to or from it.
class LockedBoard {
 public:
  LockedBoard(WriteTx& tx, BoardId board);

  const BoardId id;
};

// Keeps others from adding to the board's threads, or pruning them, until the commit.
void lock_thread_list(WriteTx& tx, BoardId id);

// `add` and `rename` refuse a name that another board has or had, since addresses with it still
// lead there.
BoardId add(WriteTx& tx, const BoardName& name, const Settings& settings);
void rename(WriteTx& tx, const LockedBoard& board, const BoardName& name);
// Refuses a board that is not empty. Its names become free, unless they lead to moved threads.
void remove(WriteTx& tx, const LockedBoard& board);

void set_settings(WriteTx& tx, const LockedBoard& board, const Settings& settings);
void set_restrictions(WriteTx& tx, const LockedBoard& board, const Restrictions& restrictions);

ThreadNumber take_thread_number(WriteTx& tx, BoardId id);
// No later thread takes a number up to `last`.
void skip_thread_numbers(WriteTx& tx, BoardId id, int last);

// A file whose time says when something was last taken off the board on this host.
inline files::Path removal_mark(const Config& config, BoardId id) {
  return config.paths.snapshot / ("removal-" + id.str());
}
}  // namespace breakroom::boards
