#include "lib/boards/reading.h"

#include <set>

#include "lib/boards/post_rows.h"
#include "lib/boards/thread_rows.h"

namespace breakroom::boards {
namespace {

// Of thread $2 on board $1.
constexpr const char* kThreadStamp = R"((
  SELECT modified FROM thread_stamps WHERE board_id = $1 AND thread_id = $2
    AND NOT EXISTS (SELECT FROM changes WHERE board_id = $1 AND thread_id = $2)))";

}  // namespace

bool is_public_now(db::Tx& tx, const Board& board) {
  return tx
      .find("SELECT FROM boards, site WHERE boards.id = $1 AND access = 'public' AND NOT closed",
            {board.id})
      .has_value();
}

BoardPage read_board_page(db::Tx& tx, const Board& board, int page) {
  const BoardStamp stamp = read_stamp(tx, board, page, kThreadsPerPage);
  return {read_previews(tx, view_page(board), "v.pinned DESC, v.bump DESC",
                        {board.id, kThreadsPerPage, (page - 1) * kThreadsPerPage}),
          stamp.pages, stamp.modified};
}

std::optional<Thread> find_thread(db::Tx& tx, const Board& board, int thread, Sight sight) {
  const bool sees_hidden = sight == Sight::kStaff;
  const auto row =
      tx.find(std::string("SELECT id, title, pinned, locked, post_count, ") + kThreadStamp +
                  " FROM threads WHERE board_id = $1 AND id = $2 AND (NOT hidden OR $3)",
              {board.id, thread, sees_hidden});
  if (!row) return std::nullopt;
  Thread result = to_thread(*row, 0);
  result.modified = row->bigint(5);
  const db::Rows rows = tx.exec(std::string("SELECT ") + kPostColumns + R"( FROM posts p
                WHERE board_id = $1 AND thread_id = $2 AND (hidden IS NULL OR $3) ORDER BY id)",
                                {board.id, thread, sees_hidden});
  result.posts.reserve(rows.size());
  std::vector<Post*> posts;
  posts.reserve(rows.size());
  for (const db::Row& post : rows) {
    posts.push_back(&result.posts.emplace_back(to_post(post, board.name, board.id, thread)));
  }
  complete_posts(tx, posts, sight);
  return result;
}

std::int64_t thread_modified(db::Tx& tx, const Board& board, int thread) {
  return tx.one(std::string("SELECT ") + kThreadStamp, {board.id, thread}).bigint(0);
}

bool thread_existed(db::Tx& tx, const Board& board, int thread) {
  return tx.one("SELECT last_thread FROM boards WHERE id = $1", {board.id}).integer(0) >= thread;
}

std::vector<Post> read_posts(db::Tx& tx, const std::vector<PostKey>& keys, Sight sight) {
  const KeyColumns columns(keys);
  const db::Rows rows =
      tx.exec(std::string("SELECT ") + kPostColumns + R"(, b.name, b.id, t.id, t.title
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
  std::set<PostKey> seen;
  for (const db::Row& row : rows) {
    Post post = to_post(row);
    post.thread_title = row.text(kPostColumnCount + 3);
    if (seen.insert(post.key).second) posts.push_back(&result.emplace_back(std::move(post)));
  }
  complete_posts(tx, posts, sight);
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
