#include "lib/boards/thread_rows.h"

#include "lib/boards/post_rows.h"
#include "lib/refusal/refusal.h"

namespace breakroom::boards {

Thread to_thread(const db::Row& row, int first) {
  return {row.integer(first), row.text(first + 1), row.boolean(first + 2), row.boolean(first + 3),
          row.integer(first + 4)};
}

int count_pages(int threads, int per_page) {
  return std::max(1, (threads + per_page - 1) / per_page);
}

BoardStamp read_stamp(db::Tx& tx, const Board& board, int page, int per_page) {
  const db::Row row = tx.one(
      R"(SELECT thread_count,
                CASE WHEN NOT EXISTS (SELECT FROM changes WHERE board_id = $1 AND in_place)
                     THEN modified END
         FROM board_stamps WHERE board_id = $1)",
      {board.id});
  const BoardStamp stamp{count_pages(row.integer(0), per_page), row.bigint(1)};
  if (page > stamp.pages) throw not_found();
  return stamp;
}

std::string view_page(const Board& board) {
  return "SELECT $1::int AS board_id, * FROM board_view_" + std::to_string(board.id) +
         " ORDER BY pinned DESC, bump DESC LIMIT $2 OFFSET $3";
}

std::vector<Thread> read_previews(db::Tx& tx, const std::string& chosen, const std::string& order,
                                  db::Params params) {
  const std::string columns =
      std::string(kPostColumns) + ", b.name, b.id, t.id, t.title, v.pinned, t.locked, v.post_count";
  const std::string query = "SELECT " + columns + " FROM (" + chosen + R"() v
      JOIN boards b ON b.id = v.board_id,
      LATERAL (SELECT * FROM threads
               WHERE board_id = v.board_id AND id = v.thread_id AND NOT hidden LIMIT 1) t,
      unnest(1 || v.last_replies) shown (id),
      LATERAL (SELECT * FROM posts WHERE board_id = v.board_id AND thread_id = v.thread_id
                                     AND id = shown.id AND hidden IS NULL LIMIT 1) p
      ORDER BY )" + order + ", t.id, p.id";
  std::vector<Thread> threads;
  for (const db::Row& row : tx.exec(query, params)) {
    Post post = to_post(row);
    if (post.key.post == 1) threads.push_back(to_thread(row, kPostColumnCount + 2));
    threads.back().posts.push_back(std::move(post));
  }
  std::vector<Post*> posts;
  for (Thread& thread : threads) {
    for (Post& post : thread.posts) posts.push_back(&post);
  }
  complete_posts(tx, posts, Sight::kReader);
  return threads;
}

}  // namespace breakroom::boards
