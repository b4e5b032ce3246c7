#include "lib/app/reading/selections.h"

#include "lib/base/refusal/refusal.h"

namespace breakroom::reading {

Selection select_posts(ReadTx& tx, const ThreadHeader& header,
                       const std::optional<std::string>& poster_id, int page) {
  const db::Rows rows = tx.exec(
      R"(SELECT thread_id, number AS post_number, count(*) OVER () AS total,
           $2::text IS NULL AND number IN (SELECT post_number FROM backlinks
             WHERE thread_id = $1 AND target_thread_id = $1 AND target_number > 1
               AND target_number < post_number) AS is_answer
         FROM posts p
         WHERE thread_id = $1 AND post_shows(hidden) AND poster_id = coalesce($2, poster_id)
         ORDER BY number > 1, is_answer, CASE WHEN $2 IS NULL THEN (
             SELECT nullif(count, 0) FROM agreements a WHERE a.serial = p.serial) END
           DESC NULLS LAST, number
         LIMIT $3 OFFSET $4)",
      {header.id, poster_id, kSelectedPerPage, (page - 1) * kSelectedPerPage});
  if (rows.empty()) throw not_found();
  const std::vector<PostId> ids = db::map(rows, to_post_id);
  Thread thread = read_thread(tx, header, PostRanges(ids), Include::kShown);
  std::ranges::sort(thread.posts, {},
                    [&](const Post& post) { return std::ranges::find(ids, post.id); });
  Selection selection{std::move(thread),
                      (rows[0].integer("total") + kSelectedPerPage - 1) / kSelectedPerPage};
  for (const db::Row& row : rows) {
    if (row.boolean("is_answer")) selection.answers.push_back(row.get<PostNumber>("post_number"));
  }
  return selection;
}

}  // namespace breakroom::reading
