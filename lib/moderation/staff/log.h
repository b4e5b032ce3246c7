// The log of staff's acts.
#pragma once

#include "lib/base/paging.h"
#include "lib/base/phrases/key.h"
#include "lib/forum/posts/ids.h"
#include "lib/store/transaction.h"

namespace breakroom::staff {

// What an act was done to: a post at the address that it had then, a board, or the whole site.
struct LogSubject {
  std::optional<BoardId> board;
  std::optional<PostId> post;
  std::optional<ThreadNumber> thread;
};

// `actor` is a seat's label. The log stores the name of `act`, a phrase of the table [act].
// `detail` must hold nothing of a post.
void add_to_log(WriteTx& tx, const std::string& actor, PhraseKey act,
                const LogSubject& subject = {}, const std::string& detail = "");
bool has_acted_on(ReadTx& tx, const PostId& post);
// Returns the number of the newest entry for that act on the post, or 0.
std::int64_t last_entry(ReadTx& tx, const PostId& post, PhraseKey act);

struct LogEntry {
  std::string time;
  std::string act;  // The phrase `act.NAME` words it.
  std::optional<std::string> board;
  std::optional<ThreadNumber> thread;
  std::optional<PostNumber> post;
  std::string actor;  // These two are empty in a board's log: they are for admins alone.
  std::string detail;
};

// These list the newest entries first.
Paged<LogEntry> read_board_log(ReadTx& tx, BoardId board, int page);
Paged<LogEntry> read_whole_log(ReadTx& tx, int page);

// Erases the entries that are over a year old.
void expire_log(WriteTx& tx, Time now);

}  // namespace breakroom::staff
