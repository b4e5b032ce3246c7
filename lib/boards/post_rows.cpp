#include "lib/boards/post_rows.h"

#include <map>

#include "lib/media/rows.h"

namespace breakroom::boards {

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
  // Runs of numbers, so that a whole thread is one scan of each index.
  std::map<PostKey, Post*> by_key;
  for (Post* post : posts) by_key.emplace_hint(by_key.end(), post->key, post);
  std::vector<PostKey> firsts;
  std::vector<int> lasts;
  for (const auto& [key, post] : by_key) {
    if (!firsts.empty() &&
        key == PostKey{firsts.back().board_id, firsts.back().thread, lasts.back() + 1}) {
      ++lasts.back();
    } else {
      firsts.push_back(key);
      lasts.push_back(key.post);
    }
  }
  const KeyColumns runs(firsts);
  const std::string from_runs =
      " FROM unnest($1::int[], $2::int[], $3::int[], $4::int[]) r (board, thread, first, last), ";

  // OFFSET 0 keeps the planner to one index scan a run.
  for (const db::Row& row :
       tx.exec(std::string("SELECT ") + media::kFileColumns +
                   ", f.board_id, f.thread_id, f.post_id" + from_runs + R"(
                 LATERAL (SELECT * FROM files WHERE board_id = r.board AND thread_id = r.thread
                            AND post_id BETWEEN r.first AND r.last OFFSET 0) f
                 WHERE f.deleted_at IS NULL OR $5 ORDER BY f.position)",
               {runs.boards, runs.threads, runs.posts, lasts, sight == Sight::kStaff})) {
    constexpr int kKey = media::kFileColumnCount;
    by_key.at({row.integer(kKey), row.integer(kKey + 1), row.integer(kKey + 2)})
        ->files.push_back(media::to_file(row));
  }

  for (
      const db::Row& row : tx.exec(
          R"(SELECT l.target_board_id, l.target_thread_id, l.target_post_id, l.thread_id, l.post_id,
                     CASE WHEN l.board_id <> r.board
                          THEN (SELECT name FROM boards WHERE id = l.board_id) END)" +
              from_runs + R"(
              LATERAL (SELECT * FROM backlinks
                       WHERE target_board_id = r.board AND target_thread_id = r.thread
                         AND target_post_id BETWEEN r.first AND r.last OFFSET 0) l
              WHERE (l.board_id = r.board OR may_show(l.board_id, r.board))
                AND NOT EXISTS (SELECT FROM posts
                                WHERE hidden IS NOT NULL AND board_id = l.board_id
                                  AND thread_id = l.thread_id AND (id = 1 OR id = l.post_id))
              ORDER BY l.board_id, l.thread_id, l.post_id)",
          {runs.boards, runs.threads, runs.posts, lasts})) {
    Post& target = *by_key.at(key_of(row));
    target.replies.push_back(
        {row.is_null(5) ? target.board : row.text(5), row.integer(3), row.integer(4)});
  }

  for (const db::Row& row : tx.exec("SELECT r.board, r.thread, 1, o.text, o.votes" + from_runs + R"(
              LATERAL (SELECT * FROM polls WHERE board_id = r.board AND thread_id = r.thread LIMIT 1) p,
              unnest(p.options, p.votes) WITH ORDINALITY o (text, votes, n)
            WHERE r.first = 1 ORDER BY o.n)",
                                    {runs.boards, runs.threads, runs.posts, lasts})) {
    by_key.at(key_of(row))->poll.push_back({row.text(3), row.integer(4)});
  }
}

KeyColumns::KeyColumns(const std::vector<PostKey>& keys) {
  for (const PostKey& key : keys) {
    boards.push_back(key.board_id);
    threads.push_back(key.thread);
    posts.push_back(key.post);
  }
}

}  // namespace breakroom::boards
