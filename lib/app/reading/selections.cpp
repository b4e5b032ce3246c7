#include "lib/app/reading/selections.h"

#include "lib/base/refusal/refusal.h"

namespace breakroom::reading {

std::optional<Selection> select_posts(db::Tx& tx, const Board& board, ThreadNumber id,
                                      const std::optional<std::string>& poster_id, int page) {
  const db::Rows rows = tx.exec(
      R"(SELECT board_id, thread_id, id AS post_id, count(*) OVER () AS total FROM posts p
         WHERE board_id = $1 AND thread_id = $2 AND post_shows(hidden)
           AND poster_id = coalesce($3, poster_id)
         ORDER BY id > 1, CASE WHEN $3 IS NULL THEN (
                    SELECT nullif(count, 0) FROM agreements a WHERE a.serial = p.serial) END
                  DESC NULLS LAST, id
         LIMIT $4 OFFSET $5)",
      {board.id, id, poster_id, kSelectedPerPage, (page - 1) * kSelectedPerPage});
  const std::vector<PostId> keys = db::map(rows, to_key);
  auto thread = find_thread(tx, board, id, Include::kShown, PostRanges(keys));
  if (!thread) return std::nullopt;
  if (keys.empty()) throw not_found();
  std::ranges::sort(thread->posts, {},
                    [&](const Post& post) { return std::ranges::find(keys, post.key); });
  return Selection{std::move(*thread),
                   (rows[0].integer("total") + kSelectedPerPage - 1) / kSelectedPerPage};
}

}  // namespace breakroom::reading
