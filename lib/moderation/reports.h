// Members' reports, outsiders' takedown requests, and the posts that staff have kept.
#pragma once

#include <functional>
#include <map>

#include "lib/forum/posts/key.h"
#include "lib/people/accounts/ids.h"
#include "lib/store/context.h"

namespace breakroom::reports {

// The phrase `reason.NAME` words each. Only the takedown form gives kTakedown.
BREAKROOM_NAMED_ENUM(Reason, kAbuse, kIllegal, kOther, kPrivatePerson, kSpam, kTakedown)

struct Report {
  Reason reason;
  std::string note;
};

struct Reporter {
  AccountId account;
  bool counts_to_hide = false;
};

// A second report by one account replaces its first. It needs the lock on the post.
void add(const Context& context, db::Tx& tx, const PostId& post,
         const std::optional<Reporter>& reporter, const Report& report);

// None count once staff have kept the post.
std::int64_t count_towards_hiding(db::Tx& tx, const PostId& post);

// Up to 50, those with a note first.
std::vector<Report> reports_of(db::Tx& tx, const PostId& post);
std::vector<AccountId> reporters_of(const Context& context, db::Tx& tx, const PostId& post);

void rewrite_notes(db::Tx& tx, const PostId& post,
                   const std::function<std::string(const std::string&)>& rewrite);

// Each returns false if there was nothing to do.
bool close(db::Tx& tx, const PostId& post, Time minute);
bool reopen(db::Tx& tx, const PostId& post);  // Those that were closed last, for an hour.
bool mark_kept(db::Tx& tx, const PostId& post);
bool unmark_kept(db::Tx& tx, const PostId& post);

void forget_closed(db::Tx& tx, const PostId& post);
void expire_closed(db::Tx& tx, Time now);

void remove_those_by(const Context& context, db::Tx& tx, AccountId reporter);
// Of ids as links name them.
std::vector<std::string> those_that_exist(db::Tx& tx, const std::vector<std::string>& ids);

struct Queue {
  // The first hundred: hidden posts, named people, then the most reported.
  std::vector<PostId> posts;
  std::int64_t total = 0;
};

Queue read_queue(db::Tx& tx, const std::vector<BoardId>& boards);

struct Waiting {
  Date since;  // The oldest report's day.
  std::int64_t newest_id = 0;
};

// Of each board that has reports in the queue.
std::map<BoardId, Waiting> waiting_by_board(db::Tx& tx);

// Once a thread has moved: keeps its reporters from counting twice.
void note_move(const Context& context, db::Tx& tx, const ThreadId& to);

}  // namespace breakroom::reports
