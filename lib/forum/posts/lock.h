// The lock that every change of a published post or its thread needs.
#pragma once

#include "lib/forum/posts/ids.h"
#include "lib/forum/posts/state.h"
#include "lib/store/transaction.h"

namespace breakroom {

// A post whose thread is locked until the transaction ends, as it was when it was locked.
class LockedPost {
 public:
  // Gives nothing for a post that is gone. An opening post also locks its board's list of threads,
  // since a thread that comes back prunes the board.
  static std::optional<LockedPost> lock(WriteTx& tx, const PostId& id);

  // This library's writers call this when something leaves the post's page. It keeps the board's
  // cached pages from being served if the database stops before the refresher has seen that.
  void note_removal(WriteTx& tx) const;

  PostRef ref() const { return address.ref(id.number); }

  PostId id;
  ThreadAddress address;
  PostState state;
  PostState thread_state;

 private:
  LockedPost(const db::Row& thread, const db::Row& post);
};

}  // namespace breakroom
