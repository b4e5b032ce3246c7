#include "lib/app/reading/contents.h"

#include "lib/forum/polls/polls.h"

namespace breakroom::reading {

std::map<PostId, posts::Content> read_contents(db::Tx& tx, const PostRanges& ranges) {
  std::map<PostId, posts::Content> contents;
  for (
      const db::Row& row : tx.exec(
          R"(SELECT board_id, thread_id, id AS post_id, source, badge, CASE WHEN id > 1 THEN '' ELSE
                       (SELECT title FROM threads t WHERE t.board_id = r.board AND t.id = r.thread) END AS title
              FROM unnest($1::int[], $2::int[], $3::int[], $4::int[]) r (board, thread, first, last),
              LATERAL (SELECT * FROM posts WHERE board_id = r.board AND thread_id = r.thread
                                             AND id BETWEEN r.first AND r.last OFFSET 0) p)",
          {ranges.boards, ranges.threads, ranges.firsts, ranges.lasts})) {
    contents[to_key(row)] = {
        .title = row.text("title"), .source = row.text("source"), .badge = row.text("badge")};
  }
  for (const auto& [key, option] : polls::read_options(tx, ranges))
    contents[key].poll.push_back(option.text);
  return contents;
}

}  // namespace breakroom::reading
