#include "lib/boards/post_rows.h"

#include <algorithm>

#include "lib/media/rows.h"

namespace breakroom::boards {
namespace {

// Posts as runs of numbers, so that a whole thread is one scan of each index.
class Runs {
 public:
  static constexpr const char* kTable =
      "unnest($1::int[], $2::int[], $3::int[], $4::int[]) r (board, thread, first, last)";

  explicit Runs(std::vector<Post*> posts) : posts_(std::move(posts)) {
    std::ranges::sort(posts_, {}, &Post::key);
    for (const Post* post : posts_) {
      const PostKey& key = post->key;
      if (lasts.empty() || key != PostKey{boards.back(), threads.back(), lasts.back() + 1}) {
        boards.push_back(key.board_id);
        threads.push_back(key.thread);
        firsts.push_back(key.post);
        lasts.emplace_back();
      }
      lasts.back() = key.post;
    }
  }

  // The key must lie in a run.
  Post& at(const PostKey& key) const {
    return **std::ranges::lower_bound(posts_, key, {}, &Post::key);
  }

  std::vector<int> boards;
  std::vector<int> threads;
  std::vector<int> firsts;
  std::vector<int> lasts;

 private:
  std::vector<Post*> posts_;
};

// Here and below, OFFSET 0 keeps the planner to one index scan for each outer row.
void add_files(db::Tx& tx, const Runs& runs, Sight sight) {
  const std::string query = std::string("SELECT ") + media::kFileColumns +
                            ", f.board_id, f.thread_id, f.post_id FROM " + Runs::kTable + R"(,
      LATERAL (SELECT * FROM files WHERE board_id = r.board AND thread_id = r.thread
                                     AND post_id BETWEEN r.first AND r.last OFFSET 0) f
      WHERE f.deleted_at IS NULL OR $5 ORDER BY f.position)";
  for (const db::Row& row : tx.exec(
           query, {runs.boards, runs.threads, runs.firsts, runs.lasts, sight == Sight::kStaff})) {
    constexpr int kKey = media::kFileColumnCount;
    runs.at({row.integer(kKey), row.integer(kKey + 1), row.integer(kKey + 2)})
        .files.push_back(media::to_file(row));
  }
}

// A run's backlinks come in the order of their index, which needs no sort. Most are from its own
// thread, and need no look-up while that hides nothing.
void add_backlinks(db::Tx& tx, const Runs& runs) {
  const std::string query = std::string(R"(
      SELECT r.board, r.thread, l.target_post_id, l.thread_id, l.post_id,
             CASE WHEN l.board_id <> r.board THEN (SELECT name FROM boards WHERE id = l.board_id) END
      FROM )") + Runs::kTable +
                            R"(,
      LATERAL (SELECT EXISTS (SELECT FROM posts WHERE hidden IS NOT NULL AND board_id = r.board
                                                  AND thread_id = r.thread) AS hides OFFSET 0) own,
      LATERAL (SELECT * FROM backlinks
               WHERE target_board_id = r.board AND target_thread_id = r.thread
                 AND target_post_id BETWEEN r.first AND r.last
               ORDER BY target_post_id, board_id, thread_id, post_id OFFSET 0) l
      WHERE (l.board_id = r.board AND l.thread_id = r.thread AND NOT own.hides)
         OR (l.board_id = r.board OR may_show(l.board_id, r.board)) AND NOT EXISTS (
              SELECT FROM posts WHERE hidden IS NOT NULL AND board_id = l.board_id
                                  AND thread_id = l.thread_id AND (id = 1 OR id = l.post_id)))";
  for (const db::Row& row : tx.exec(query, {runs.boards, runs.threads, runs.firsts, runs.lasts})) {
    Post& target = runs.at(key_of(row));
    target.replies.push_back(
        {row.is_null(5) ? target.board : row.text(5), row.integer(3), row.integer(4)});
  }
}

void add_polls(db::Tx& tx, const Runs& runs) {
  const std::string query =
      std::string("SELECT r.board, r.thread, 1, o.text, o.votes FROM ") + Runs::kTable + R"(,
      LATERAL (SELECT * FROM polls WHERE board_id = r.board AND thread_id = r.thread OFFSET 0) p,
      unnest(p.options, p.votes) WITH ORDINALITY o (text, votes, n)
      WHERE r.first = 1 ORDER BY o.n)";
  for (const db::Row& row : tx.exec(query, {runs.boards, runs.threads, runs.firsts, runs.lasts}))
    runs.at(key_of(row)).poll.push_back({row.text(3), row.integer(4)});
}

}  // namespace

Post to_post(const db::Row& row, const std::string& board, int board_id, int thread) {
  return {.key = {board_id, thread, row.integer(0)},
          .board = board,
          .time = row.minute(1),
          .html = row.text(2),
          .badge = row.text(3),
          .poster_id = row.text(4),
          .by_opener = row.boolean(5),
          .by_staff = row.boolean(6),
          .hidden = row.text(7)};
}

Post to_post(const db::Row& row) {
  return to_post(row, row.text(kPostColumnCount), row.integer(kPostColumnCount + 1),
                 row.integer(kPostColumnCount + 2));
}

void complete_posts(db::Tx& tx, const std::vector<Post*>& posts, Sight sight) {
  const Runs runs(posts);
  add_files(tx, runs, sight);
  add_backlinks(tx, runs);
  add_polls(tx, runs);
}

KeyColumns::KeyColumns(const std::vector<PostKey>& keys) {
  for (const PostKey& key : keys) {
    boards.push_back(key.board_id);
    threads.push_back(key.thread);
    posts.push_back(key.post);
  }
}

}  // namespace breakroom::boards
