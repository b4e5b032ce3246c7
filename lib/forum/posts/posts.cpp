#include "lib/forum/posts/posts.h"

namespace breakroom::posts {
namespace {

PostState state_in(const db::Row& row, std::string_view column) {
  return row.maybe<PostState>(column).value_or(PostState::kShown);
}

std::optional<PostState> as_column(PostState state) {
  return state == PostState::kShown ? std::nullopt : std::optional(state);
}

Post to_post(const db::Row& row) {
  return {.key = to_key(row),
          .time = row.minute("created_at"),
          .html = row.text("html"),
          .badge = row.text("badge"),
          .poster_id = row.text("poster_id"),
          .by_opener = row.boolean("by_opener"),
          .by_staff = row.boolean("by_staff"),
          .state = state_in(row, "hidden"),
          .edited = row.boolean("edited")};
}

void add_backlinks(db::Tx& tx, const PostId& from, const std::vector<PostId>& to) {
  if (to.empty()) return;
  const KeyArrays targets(to);
  tx.exec(R"(INSERT INTO backlinks
             SELECT *, $4::int, $5::int, $6::int FROM unnest($1::int[], $2::int[], $3::int[]))",
          {targets.boards, targets.threads, targets.posts, from.board, from.thread, from.post});
}

void recount(db::Tx& tx, const ThreadId& key) {
  tx.exec(R"(UPDATE threads SET (post_count, bump) = (
               SELECT count(*), max(bump) FROM posts
               WHERE board_id = $1 AND thread_id = $2 AND (post_shows(hidden) OR id = 1))
             WHERE board_id = $1 AND id = $2)",
          {key.board, key.thread});
}

}  // namespace

void insert(db::Tx& tx, const Slot& slot, const NewPost& post, const Rendered& rendered,
            const std::string& words, const std::string& poster_id, Time minute) {
  const Content& content = post.content;
  tx.exec(R"(INSERT INTO posts (board_id, thread_id, id, bump, source, html, badge, by_opener,
                                by_staff, poster_id, created_at, words)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12))",
          {slot.key.board, slot.key.thread, slot.key.post, slot.bump, content.source, rendered.html,
           content.badge, content.by_opener, content.by_staff, poster_id, minute, words});
  add_backlinks(tx, slot.key, rendered.quoted);
}

void insert_in_bulk(db::Tx& tx, const ThreadId& thread, const std::vector<std::string>& sources,
                    const std::vector<Rendered>& rendered, const std::vector<std::string>& words,
                    Time minute) {
  std::vector<std::string> htmls;
  std::vector<std::size_t> quoting;
  std::vector<PostNumber> quoted;
  for (const Rendered& post : rendered) {
    htmls.push_back(post.html);
    for (const PostId& target : post.quoted) quoted.push_back(target.post);
    quoting.resize(quoted.size(), htmls.size());
  }
  tx.exec(R"(WITH t AS (UPDATE threads SET last_post = $3, post_count = $3, bump = nextval('bumps')
                        WHERE board_id = $1 AND id = $2 RETURNING bump)
             INSERT INTO posts (board_id, thread_id, id, bump, source, html, created_at, words)
             SELECT $1, $2, n, bump, source, html, $6, words
             FROM t, unnest($4::text[], $5::text[], $7::tsvector[])
                     WITH ORDINALITY p (source, html, words, n))",
          {thread.board, thread.thread, sources.size(), sources, htmls, minute, words});
  tx.exec(R"(INSERT INTO backlinks SELECT DISTINCT $1::int, $2::int, quoted, $1, $2, quoting
             FROM unnest($3::int[], $4::int[]) l (quoted, quoting))",
          {thread.board, thread.thread, quoted, quoting});
}

// OFFSET 0 keeps the planner to one scan of the index, and one look at the thread, for each range.
std::vector<Post> read(db::Tx& tx, const PostRanges& ranges, Include include) {
  const db::Rows rows = tx.exec(
      R"(SELECT board_id, thread_id, id AS post_id, created_at, html, badge, poster_id, by_opener,
                by_staff, hidden, edited
         FROM unnest($1::int[], $2::int[], $3::int[], $4::int[]) r (board, thread, first, last),
         LATERAL (SELECT * FROM posts
                  WHERE board_id = r.board AND thread_id = r.thread AND id BETWEEN r.first AND r.last
                    AND ($5 OR post_shows(hidden) AND EXISTS (
                          SELECT FROM readable_threads WHERE board_id = r.board AND id = r.thread))
                  ORDER BY id OFFSET 0) p)",
      {ranges.boards, ranges.threads, ranges.firsts, ranges.lasts, include == Include::kHiddenToo});
  return db::map(rows, to_post);
}

std::vector<PostId> those_that_show(db::Tx& tx, const std::vector<PostId>& keys) {
  const KeyArrays arrays(keys);
  const db::Rows rows = tx.exec(
      R"(SELECT DISTINCT board_id, thread_id, post_id
         FROM unnest($1::int[], $2::int[], $3::int[]) k (board_id, thread_id, post_id),
         LATERAL (SELECT FROM shown_posts
                  WHERE (board_id, thread_id, id) = (k.board_id, k.thread_id, k.post_id) LIMIT 1) p)",
      {arrays.boards, arrays.threads, arrays.posts});
  return db::map(rows, to_key);
}

std::vector<PostId> those_made_since(db::Tx& tx, const std::vector<PostId>& keys,
                                     std::optional<Time> since) {
  const KeyArrays arrays(keys);
  const db::Rows rows = tx.exec(
      R"(SELECT board_id, thread_id, post_id
         FROM unnest($1::int[], $2::int[], $3::int[]) WITH ORDINALITY k (board_id, thread_id, post_id, n),
         LATERAL (SELECT created_at FROM posts
                  WHERE (board_id, thread_id, id) = (k.board_id, k.thread_id, k.post_id) OFFSET 0) p
         WHERE coalesce(created_at >= $4, true) ORDER BY n)",
      {arrays.boards, arrays.threads, arrays.posts, since});
  return db::map(rows, to_key);
}

std::int64_t serial_of(db::Tx& tx, const PostId& key) {
  const db::Row row =
      tx.one("SELECT serial FROM posts WHERE (board_id, thread_id, id) = ($1, $2, $3)",
             {key.board, key.thread, key.post});
  return row.bigint("serial");
}

std::optional<std::int64_t> hold_shown(db::Tx& tx, const PostId& key) {
  return db::column<std::int64_t>(tx.find(R"(SELECT serial FROM posts
                 WHERE (board_id, thread_id, id) = ($1, $2, $3) AND post_shows(hidden)
                 FOR KEY SHARE)",
                                          {key.board, key.thread, key.post}),
                                  "serial");
}

void set_words(db::Tx& tx, const std::vector<PostId>& keys, const std::vector<std::string>& words) {
  const KeyArrays arrays(keys);
  tx.exec(R"(UPDATE posts SET words = k.words
             FROM unnest($1::int[], $2::int[], $3::int[], $4::tsvector[]) k (board, thread, post, words)
             WHERE (board_id, thread_id, id) = (k.board, k.thread, k.post))",
          {arrays.boards, arrays.threads, arrays.posts, words});
}

std::optional<LockedPost> lock(db::Tx& tx, const PostId& key) {
  const auto thread =
      tx.find("SELECT title FROM threads WHERE board_id = $1 AND id = $2 FOR NO KEY UPDATE",
              {key.board, key.thread});
  const auto row = tx.find(
      R"(SELECT p.hidden, o.hidden AS thread_hidden, p.source FROM posts p, posts o
         WHERE (p.board_id, p.thread_id, p.id) = ($1, $2, $3)
           AND (o.board_id, o.thread_id, o.id) = ($1, $2, 1))",
      {key.board, key.thread, key.post});
  if (!thread || !row) return std::nullopt;
  return LockedPost{key, state_in(*row, "hidden"), state_in(*row, "thread_hidden"),
                    row->text("source"), key.opens_thread() ? thread->text("title") : ""};
}

void set_state(db::Tx& tx, const PostId& key, PostState state, Time minute) {
  tx.exec(R"(UPDATE posts SET hidden = $4::text, deletion_reason = NULL,
               hidden_at = CASE WHEN NOT post_shows($4) THEN $5::timestamptz END
             WHERE board_id = $1 AND thread_id = $2 AND id = $3 AND hidden IS DISTINCT FROM $4)",
          {key.board, key.thread, key.post, as_column(state), minute});
  recount(tx, key.thread_key());
}

void set_deletion_reason(db::Tx& tx, const PostId& key, const std::string& reason) {
  tx.exec("UPDATE posts SET deletion_reason = $4 WHERE (board_id, thread_id, id) = ($1, $2, $3)",
          {key.board, key.thread, key.post, reason});
}

void set_text(db::Tx& tx, const PostId& key, const std::string& source, const Rendered& rendered,
              const std::string& words) {
  tx.exec(R"(UPDATE posts SET source = $4, html = $5, words = $6
             WHERE board_id = $1 AND thread_id = $2 AND id = $3)",
          {key.board, key.thread, key.post, source, rendered.html, words});
  tx.exec("DELETE FROM backlinks WHERE board_id = $1 AND thread_id = $2 AND post_id = $3",
          {key.board, key.thread, key.post});
  add_backlinks(tx, key, rendered.quoted);
}

void mark_edited(db::Tx& tx, const PostId& key) {
  tx.exec("UPDATE posts SET edited = true WHERE (board_id, thread_id, id) = ($1, $2, $3)",
          {key.board, key.thread, key.post});
}

void purge(db::Tx& tx, const PostId& key) {
  if (key.opens_thread()) {
    tx.exec("DELETE FROM threads WHERE board_id = $1 AND id = $2", {key.board, key.thread});
    return;
  }
  purge_replies(tx, key.thread_key(), {key.post});
}

bool purge_replies(db::Tx& tx, const ThreadId& thread, const std::vector<PostNumber>& replies) {
  tx.exec("SELECT FROM threads WHERE board_id = $1 AND id = $2 FOR NO KEY UPDATE",
          {thread.board, thread.thread});
  if (!tx.any(
          "DELETE FROM posts WHERE board_id = $1 AND thread_id = $2 AND id = ANY ($3) RETURNING 1",
          {thread.board, thread.thread, replies})) {
    return false;
  }
  recount(tx, thread);
  return true;
}

bool has_replies(db::Tx& tx, const ThreadId& thread) {
  return tx.any("SELECT FROM posts WHERE board_id = $1 AND thread_id = $2 AND id > 1 LIMIT 1",
                {thread.board, thread.thread});
}

void empty_opening_post(db::Tx& tx, const ThreadId& thread, Time minute) {
  set_title(tx, thread, "");
  // Deleting the row takes its files, poll, backlinks and reports along.
  const db::Row old = tx.one(R"(DELETE FROM posts WHERE board_id = $1 AND thread_id = $2 AND id = 1
                                RETURNING created_at, bump, serial, hidden)",
                             {thread.board, thread.thread});
  tx.exec(R"(INSERT INTO posts (board_id, thread_id, id, created_at, bump, serial, source, html,
                                hidden, hidden_at)
             VALUES ($1, $2, 1, $3, $4, $5, '', '', $6::text,
                     CASE WHEN NOT post_shows($6) THEN $7::timestamptz END))",
          {thread.board, thread.thread, old.text("created_at"), old.maybe<std::int64_t>("bump"),
           old.bigint("serial"), old.maybe<PostState>("hidden"), minute});
}

std::vector<PostId> context_of(db::Tx& tx, const PostId& key) {
  const db::Rows rows = tx.exec(
      R"(SELECT $1::int AS board_id, $2::int AS thread_id, post_id FROM (
           SELECT 1 UNION SELECT max(id) FROM posts WHERE board_id = $1 AND thread_id = $2 AND id < $3
           UNION (SELECT target_post_id FROM backlinks
                  WHERE board_id = $1 AND thread_id = $2 AND post_id = $3
                    AND target_board_id = $1 AND target_thread_id = $2 LIMIT 3)) near (post_id)
         WHERE post_id < $3 ORDER BY post_id)",
      {key.board, key.thread, key.post});
  return db::map(rows, to_key);
}

std::vector<PostId> deleted_before(db::Tx& tx, Time time) {
  return db::map(tx.exec(R"(SELECT board_id, thread_id, id AS post_id FROM posts
                            WHERE hidden = $1 AND hidden_at < $2 ORDER BY 1, 2, 3 DESC)",
                         {PostState::kDeleted, time}),
                 to_key);
}

}  // namespace breakroom::posts
