// The log of staff's acts.
#pragma once

#include "lib/forum/posts/key.h"

namespace breakroom::staff {

// What an act was done to: a post, a board, or by default the whole site.
struct Subject {
  Subject() = default;
  Subject(std::optional<BoardId> whole, std::optional<PostId> one = {}) : board(whole), post(one) {}
  Subject(BoardId whole) : board(whole) {}
  Subject(const PostId& one) : board(one.board), post(one) {}

  std::optional<BoardId> board;
  std::optional<PostId> post;
};

// `actor` is a seat's label, and `detail` must hold nothing of a post.
void add_to_log(db::Tx& tx, const std::string& actor, const std::string& act,
                const Subject& subject, const std::string& detail, Time minute);

bool has_acted_on(db::Tx& tx, const PostId& post);

struct LogEntry {
  std::string time;
  std::string act;  // The phrase `act.NAME` words it.
  std::optional<std::string> board;
  std::optional<PostId> post;
  std::string actor;  // These two are empty in a board's log: they are for admins alone.
  std::string detail;
};

inline constexpr int kLogPage = 100;

// Newest first.
std::vector<LogEntry> read_board_log(db::Tx& tx, BoardId board, int page);
std::vector<LogEntry> read_whole_log(db::Tx& tx, int page);

// After a year.
void expire_log(db::Tx& tx, Time now);

}  // namespace breakroom::staff
