// The table `moved_threads`: where a thread's old addresses lead.
#pragma once

#include "lib/forum/posts/key.h"
#include "lib/store/context.h"

namespace breakroom::posts {

// The post's present address, after any move of its thread or renaming of its board. It may be on a
// board that the caller's reader must not learn of.
PostRef follow(db::Tx& tx, const PostRef& ref);

bool has_moved(db::Tx& tx, const ThreadId& from);
std::vector<ThreadId> former_keys(db::Tx& tx, const ThreadId& thread);

// Gives a locked thread the next number on `board`, with every row that hangs on it, its posts'
// backlinks and its sealed links. Posts keep their numbers and serials.
ThreadId move_thread(const Context& context, db::Tx& tx, const ThreadId& from, BoardId board);

// Those that may have a quote such as >>7#2.
struct QuotingPost {
  PostNumber id;
  std::string source;
};
std::vector<QuotingPost> posts_quoting_threads(db::Tx& tx, const ThreadId& thread);

}  // namespace breakroom::posts
