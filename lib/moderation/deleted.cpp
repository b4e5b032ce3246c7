#include "lib/moderation/deleted.h"

#include "lib/boards/reading.h"
#include "lib/boards/removal.h"
#include "lib/moderation/acts.h"

namespace breakroom::moderation {

std::vector<boards::Post> list_deleted(db::Tx& tx, const std::vector<int>& board_ids) {
  const db::Rows newest = tx.exec(
      R"(SELECT board_id, thread_id, id FROM (
           SELECT board_id, thread_id, id, hidden_at FROM posts WHERE hidden = 'deleted'
           UNION ALL
           SELECT board_id, thread_id, post_id, deleted_at FROM files WHERE deleted_at IS NOT NULL) d
         WHERE board_id = ANY ($1) GROUP BY 1, 2, 3 ORDER BY max(hidden_at) DESC, 1, 2, 3 LIMIT 200)",
      {board_ids});
  return boards::read_posts(tx, boards::keys_of(newest), boards::Sight::kStaff);
}

void purge_expired(db::Tx& tx) {
  // Last first: an opening post takes its thread along.
  const db::Rows expired = tx.exec(
      R"(SELECT board_id, thread_id, id FROM posts
         WHERE hidden = 'deleted' AND hidden_at < now() - interval '7 days' ORDER BY 1, 2, 3 DESC)");
  for (const PostKey& key : boards::keys_of(expired)) {
    if (lock_if_there(tx, key) == "deleted") boards::purge_post(tx, key);
  }
  tx.exec("DELETE FROM files WHERE deleted_at < now() - interval '7 days'");
}

}  // namespace breakroom::moderation
