#include "lib/forum/posts/pinned_replies.h"

namespace breakroom::posts {

Pin pin_of(ReadTx& tx, ThreadId thread) {
  const auto row = tx.find(
      R"(SELECT post_number, by_staff FROM pinned_replies WHERE thread_id = $1
           AND (post_number IS NULL OR EXISTS (
             SELECT FROM posts WHERE (thread_id, number) = ($1, post_number) AND hidden IS DISTINCT FROM $2)))",
      {thread, PostState::kDeleted});
  return row ? Pin{row->maybe<PostNumber>("post_number"), row->boolean("by_staff")} : Pin();
}

void set_pin(WriteTx& tx, const LockedPost& post, const Pin& pin) {
  tx.exec(R"(INSERT INTO pinned_replies AS old VALUES ($1, $2, $3) ON CONFLICT (thread_id) DO UPDATE
             SET post_number = $2, by_staff = $3,
                 serial = CASE WHEN old.post_number = $2 THEN old.serial ELSE excluded.serial END)",
          {post.id.thread, pin.reply, pin.by_staff});
}

}  // namespace breakroom::posts
