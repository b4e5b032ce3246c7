#include "lib/boards/reading.h"

#include "lib/boards/post_rows.h"
#include "lib/refusal/refusal.h"

namespace breakroom::boards {
namespace {

Thread to_thread(const db::Row& row, int first) {
  return {row.integer(first), row.text(first + 1), row.boolean(first + 2), row.boolean(first + 3),
          row.integer(first + 4)};
}

}  // namespace

BoardPage read_board_page(db::Tx& tx, const Board& board, int page) {
  const db::Row stamp = tx.one(
      R"(SELECT thread_count,
                CASE WHEN NOT EXISTS (SELECT FROM changes WHERE board_id = $1 AND in_place)
                     THEN modified END
         FROM board_stamps WHERE board_id = $1)",
      {board.id});
  BoardPage result{.pages = std::max(1, (stamp.integer(0) + kThreadsPerPage - 1) / kThreadsPerPage),
                   .modified = stamp.bigint(1)};
  if (page > result.pages) throw not_found();

  const db::Rows rows = tx.exec(std::string("SELECT ") + kPostColumns +
                                    R"(, t.id, t.title, v.pinned, t.locked, v.post_count
        FROM (SELECT * FROM board_view_)" +
                                    std::to_string(board.id) + R"(
              ORDER BY pinned DESC, bump DESC LIMIT $2 OFFSET $3) v,
        LATERAL (SELECT * FROM threads
                 WHERE board_id = $1 AND id = v.thread_id AND NOT hidden LIMIT 1) t,
        unnest(1 || v.last_replies) shown (id),
        LATERAL (SELECT * FROM posts WHERE board_id = $1 AND thread_id = v.thread_id
                                       AND id = shown.id AND hidden IS NULL LIMIT 1) p
        ORDER BY v.pinned DESC, v.bump DESC, t.id, p.id)",
                                {board.id, kThreadsPerPage, (page - 1) * kThreadsPerPage});
  for (const db::Row& row : rows) {
    Post post = to_post(row, board.name);
    if (post.key.post == 1) result.threads.push_back(to_thread(row, kPostColumnCount));
    result.threads.back().posts.push_back(std::move(post));
  }
  std::vector<Post*> posts;
  for (Thread& thread : result.threads) {
    for (Post& post : thread.posts) posts.push_back(&post);
  }
  add_files_and_backlinks(tx, posts, Sight::kReader);
  return result;
}

Thread read_thread(db::Tx& tx, const Board& board, int thread, Sight sight) {
  const bool sees_hidden = sight == Sight::kStaff;
  const auto row = tx.find(R"(SELECT id, title, pinned, locked, post_count FROM threads
                              WHERE board_id = $1 AND id = $2 AND (NOT hidden OR $3))",
                           {board.id, thread, sees_hidden});
  if (!row) throw not_found();
  Thread result = to_thread(*row, 0);
  const db::Rows rows = tx.exec(std::string("SELECT ") + kPostColumns + R"( FROM posts p
                WHERE board_id = $1 AND thread_id = $2 AND (hidden IS NULL OR $3) ORDER BY id)",
                                {board.id, thread, sees_hidden});
  result.posts.reserve(rows.size());
  std::vector<Post*> posts;
  posts.reserve(rows.size());
  for (const db::Row& post : rows) {
    posts.push_back(&result.posts.emplace_back(to_post(post, board.name)));
  }
  add_files_and_backlinks(tx, posts, sight);
  return result;
}

std::int64_t thread_modified(db::Tx& tx, const Board& board, int thread) {
  const auto row = tx.find(
      R"(SELECT modified FROM thread_stamps WHERE board_id = $1 AND thread_id = $2
           AND NOT EXISTS (SELECT FROM changes WHERE board_id = $1 AND thread_id = $2))",
      {board.id, thread});
  return row ? row->bigint(0) : 0;
}

std::vector<Post> read_posts(db::Tx& tx, const std::vector<PostKey>& keys, Sight sight) {
  const KeyColumns columns(keys);
  const db::Rows rows =
      tx.exec(std::string("SELECT ") + kPostColumns + R"(, b.name
        FROM unnest($1::int[], $2::int[], $3::int[]) WITH ORDINALITY k (board, thread, post, n)
        JOIN posts p ON (p.board_id, p.thread_id, p.id) = (k.board, k.thread, k.post)
        JOIN threads t ON (t.board_id, t.id) = (k.board, k.thread)
        JOIN boards b ON b.id = k.board
        WHERE (p.hidden IS NULL AND NOT t.hidden) OR $4 ORDER BY k.n)",
              {columns.boards, columns.threads, columns.posts, sight == Sight::kStaff});
  std::vector<Post> result;
  result.reserve(rows.size());
  std::vector<Post*> posts;
  posts.reserve(rows.size());
  for (const db::Row& row : rows) {
    posts.push_back(&result.emplace_back(to_post(row, row.text(kPostColumnCount))));
  }
  add_files_and_backlinks(tx, posts, sight);
  return result;
}

PostKey key_of(const db::Row& row) {
  return {row.integer(0), row.integer(1), row.integer(2)};
}

std::vector<PostKey> keys_of(const db::Rows& rows) {
  std::vector<PostKey> keys;
  keys.reserve(rows.size());
  for (const db::Row& row : rows) keys.push_back(key_of(row));
  return keys;
}

}  // namespace breakroom::boards
