#include "lib/boards/publish.h"

#include "lib/boards/quotes.h"
#include "lib/boards/removal.h"
#include "lib/crypto/random.h"
#include "lib/refusal/refusal.h"

namespace breakroom::boards {
namespace {

void require_writable(const Board& board, bool by_staff) {
  if (board.settings.read_only && !by_staff) {
    throw Refusal(Refusal::Kind::kForbidden, "board_read_only");
  }
}

// `thread` starts with `locked` and the count of posts before the new one.
const db::Row& require_room(const Board& board, const std::optional<db::Row>& thread,
                            bool by_staff) {
  if (!thread) throw Refusal(Refusal::Kind::kNotFound, "thread_gone");
  if (thread->boolean(0) && !by_staff) throw Refusal(Refusal::Kind::kForbidden, "thread_locked");
  if (thread->integer(1) >= board.settings.post_limit) {
    throw Refusal(Refusal::Kind::kConflict, "thread_full", {{"limit", board.settings.post_limit}});
  }
  return *thread;
}

int open_thread(db::Tx& tx, const Board& board, const std::string& title) {
  db::lock(tx, db::Lock::kNewThread, board.id);
  const int thread =
      tx.one(R"(WITH b AS (UPDATE boards SET last_thread = last_thread + 1 WHERE id = $1
                           RETURNING id, last_thread)
                INSERT INTO threads (board_id, id, title) SELECT id, last_thread, $2 FROM b
                RETURNING id)",
             {board.id, title})
          .integer(0);
  if (!prune(tx, board.id, thread)) {
    throw Refusal(Refusal::Kind::kConflict, "board_full", {{"limit", board.settings.max_threads}});
  }
  return thread;
}

// Random rather than a keyed hash, so that no key can link it once the authorship is erased.
std::string poster_id(db::Tx& tx, const PostKey& key, const Author& author) {
  const auto earlier = tx.find(
      R"(SELECT p.poster_id FROM authorships a
         JOIN posts p ON (p.board_id, p.thread_id, p.id) = (a.board_id, a.thread_id, a.post_id)
         WHERE a.board_id = $1 AND a.thread_id = $2 AND a.account_id = $3 AND p.poster_id <> ''
         LIMIT 1)",
      {key.board_id, key.thread, author.account_id});
  return earlier ? earlier->text(0) : crypto::random_name(6);
}

}  // namespace

void require_open(db::Tx& tx, const Board& board, std::optional<int> thread, bool by_staff) {
  require_writable(board, by_staff);
  if (!thread) return;
  require_room(
      board,
      tx.find(
          "SELECT locked, post_count FROM threads WHERE board_id = $1 AND id = $2 AND NOT hidden",
          {board.id, *thread}),
      by_staff);
}

PostKey publish(db::Tx& tx, const Board& board, std::optional<int> thread, const Content& content,
                const Author& author) {
  require_writable(board, content.by_staff);
  PostKey key{board.id, thread ? *thread : open_thread(tx, board, content.title)};
  const Rendered rendered = render_source(tx, board, key.thread, content.source);

  // The thread's row stays locked from here to the commit, which numbers its posts in order.
  const bool sage = content.sage && thread;
  const db::Row numbered = require_room(
      board,
      tx.find(R"(UPDATE threads SET last_post = last_post + 1, post_count = post_count + 1,
                   bump = CASE WHEN $3 OR post_count >= $4 THEN bump ELSE nextval('bumps') END
                 WHERE board_id = $1 AND id = $2 AND NOT hidden
                 RETURNING locked, post_count - 1 AS earlier, last_post, bump)",
              {board.id, key.thread, sage, board.settings.bump_limit}),
      content.by_staff);
  key.post = numbered.integer(2);
  const bool bumped = !sage && numbered.integer(1) < board.settings.bump_limit;

  // A staff post has no poster id, which would mark its author's other posts as staff's.
  const bool has_id = board.settings.poster_ids && !content.by_staff;
  tx.exec(R"(WITH post AS (
               INSERT INTO posts (board_id, thread_id, id, bump, source, html, badge, by_opener,
                                  by_staff, poster_id)
               VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10))
             INSERT INTO authorships (board_id, thread_id, post_id, account_id, form_hash)
             VALUES ($1, $2, $3, $11, $12))",
          {key.board_id, key.thread, key.post,
           bumped ? std::optional(numbered.bigint(3)) : std::nullopt, content.source, rendered.html,
           content.badge, content.by_opener, content.by_staff,
           has_id ? poster_id(tx, key, author) : "", author.account_id, author.form_hash});
  add_backlinks(tx, key, rendered.quoted);
  if (!content.poll.empty()) {
    tx.exec("INSERT INTO polls (board_id, thread_id, options, votes) VALUES ($1, $2, $3, $4)",
            {key.board_id, key.thread, content.poll, std::vector<int>(content.poll.size())});
  }
  return key;
}

}  // namespace breakroom::boards
