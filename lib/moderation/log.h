// The log of staff's acts. The phrase `act.NAME` words each.
#pragma once

#include "lib/moderation/staff.h"

namespace breakroom::moderation {

// Call it in the transaction that does the act. Zeros in `subject` stand for the board as a whole,
// or for the site. `detail` must hold nothing of a post.
void record(db::Tx& tx, const Staff& staff, const std::string& act, const PostKey& subject = {},
            const std::string& detail = "");

struct LogEntry {
  std::string time;
  std::string act;
  std::string board;
  int thread = 0;
  int post = 0;
  std::string actor;  // These two are for admins alone.
  std::string detail;
};

inline constexpr int kLogPage = 100;

// Newest first.
std::vector<LogEntry> read_board_log(db::Tx& tx, int board_id, int page);
std::vector<LogEntry> read_whole_log(db::Tx& tx, int page);

void expire_log(db::Tx& tx);

}  // namespace breakroom::moderation
