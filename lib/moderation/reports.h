// Members' reports, outsiders' takedown requests, and the posts that staff have kept.
#pragma once

#include <functional>
#include <map>

#include "lib/base/paging.h"
#include "lib/forum/posts/ids.h"
#include "lib/forum/posts/lock.h"
#include "lib/store/crypto/author_key.h"
#include "lib/store/transaction.h"

namespace breakroom::reports {

// The phrase `reason.NAME` words each. Only the takedown form gives kTakedown.
BREAKROOM_NAMED_ENUM(Reason, kAbuse, kIllegal, kOther, kPrivatePerson, kSpam, kTakedown)

struct Report {
  Reason reason;
  std::string note;
  std::int64_t id = 0;
};

struct Reporter {
  crypto::AuthorKey key;
  bool counts_to_hide = false;
};

// A member's report has a tag, and nothing else of them. They have one on a post. A second one
// opens the first again and adds to its note. While it is open, the graver reason stands.
void add(WriteTx& tx, const LockedPost& post, const std::optional<Reporter>& reporter,
         const Report& report);

// No report counts once staff have kept the post.
std::int64_t count_towards_hiding(ReadTx& tx, const PostId& post);

// The post's open reports: all that have no note, and the oldest `most_notes` that have one.
inline constexpr int kNotesShown = 50;
std::vector<Report> reports_of(ReadTx& tx, const PostId& post,
                               std::optional<int> most_notes = kNotesShown);

// These two cover all of the post's open reports. The oldest note comes first.
struct Tally {
  std::map<Reason, std::int64_t> reasons;
  std::int64_t notes = 0;
};
Tally tally_of(ReadTx& tx, const PostId& post);
Paged<std::string> notes_of(ReadTx& tx, const PostId& post, int page);

std::vector<crypto::Tag> tags_of(ReadTx& tx, const std::vector<std::int64_t>& reports);

void rewrite_notes(WriteTx& tx, const LockedPost& post,
                   const std::function<std::string(const std::string&)>& rewrite);

// Leaves just these of the post's reports open. A closed one can be opened again for an hour.
void set_open(WriteTx& tx, const LockedPost& post, const std::vector<std::int64_t>& reports);
void expire_closed(WriteTx& tx, Time now);

bool is_kept(ReadTx& tx, const PostId& post);
void set_kept(WriteTx& tx, const LockedPost& post, bool kept);

// Lists hidden posts, then those that name people, then the most reported.
std::vector<PostId> queued_posts(ReadTx& tx, const std::vector<BoardId>& boards);

// Counts the posts in the queue of each of those boards that has any.
std::map<BoardId, std::int64_t> count_queued(ReadTx& tx, const std::vector<BoardId>& boards);

struct Waiting {
  Date since;  // The oldest report's day.
  std::int64_t newest_id = 0;
};

// Has an entry for each board that has reports in the queue.
std::map<BoardId, Waiting> waiting_by_board(ReadTx& tx);

}  // namespace breakroom::reports
