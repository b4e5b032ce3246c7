#include "lib/forum/posts/posts.h"

#include "lib/forum/media/rows.h"
#include "lib/forum/polls/polls.h"
#include "lib/forum/posts/backlinks.h"
#include "lib/forum/search/terms.h"

namespace breakroom::posts {
namespace {

Post to_post(const db::Row& row) {
  return {.id = to_post_id(row),
          .time = row.minute("created_at"),
          .html = row.text("html"),
          .badge = row.text("badge"),
          .poster_id = row.text("poster_id"),
          .by_opener = row.boolean("by_opener"),
          .by_staff = row.boolean("by_staff"),
          .state = row.maybe<PostState>("hidden").value_or(PostState::kShown),
          .edited = row.boolean("edited")};
}

}  // namespace

void insert(WriteTx& tx, const Slot& slot, const Content& content, const Rendered& rendered,
            const std::string& poster_id) {
  tx.exec(R"(INSERT INTO posts (thread_id, number, bump, source, html, badge, by_opener, by_staff,
                                poster_id, created_at, words)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11))",
          {slot.post.thread, slot.post.number, slot.bump, content.source, rendered.html,
           content.badge, content.by_opener, content.by_staff, poster_id, tx.clock.minute(),
           search::words_of(content)});
  add_backlinks(tx, slot.post, rendered.quoted);
}

void insert_in_bulk(WriteTx& tx, ThreadId thread, const std::vector<Content>& contents,
                    const std::vector<Rendered>& rendered) {
  std::vector<std::string> sources;
  std::vector<std::string> words;
  std::vector<std::string> htmls;
  std::vector<std::size_t> quoting;
  std::vector<PostNumber> quoted;
  for (const Rendered& post : rendered) {
    sources.push_back(contents[htmls.size()].source);
    words.push_back(search::words_of(contents[htmls.size()]));
    htmls.push_back(post.html);
    for (const PostId& target : post.quoted) quoted.push_back(target.number);
    quoting.resize(quoted.size(), htmls.size());
  }
  tx.exec(R"(WITH t AS (UPDATE threads SET title = $2, last_post = $3, post_count = $3,
                          bump = nextval('bumps') WHERE id = $1 RETURNING bump)
             INSERT INTO posts (thread_id, number, bump, source, html, created_at, words)
             SELECT $1, n, bump, source, html, $6, words
             FROM t, unnest($4::text[], $5::text[], $7::tsvector[])
                       WITH ORDINALITY p (source, html, words, n))",
          {thread, contents.at(0).title, sources.size(), sources, htmls, tx.clock.minute(), words});
  tx.exec(R"(INSERT INTO backlinks SELECT DISTINCT $1::bigint, quoted, $1, quoting
             FROM unnest($2::int[], $3::int[]) l (quoted, quoting))",
          {thread, quoted, quoting});
}

// OFFSET 0 holds the planner to one scan of the index, and one look at the thread, for each range.
std::vector<Post> read(ReadTx& tx, const PostRanges& ranges, Include include) {
  const db::Rows rows = tx.exec(
      R"(SELECT thread_id, number AS post_number, created_at, html, badge, poster_id, by_opener,
                by_staff, hidden, edited
         FROM unnest($1::bigint[], $2::int[], $3::int[]) r (thread, first, last),
         LATERAL (SELECT * FROM posts WHERE thread_id = r.thread AND number BETWEEN r.first AND r.last
                    AND ($4 OR post_shows(hidden) AND EXISTS (SELECT FROM readable_threads WHERE id = r.thread))
                  ORDER BY number OFFSET 0) p)",
      {ranges.threads, ranges.firsts, ranges.lasts, include == Include::kHiddenToo});
  return db::map(rows, to_post);
}

std::map<PostId, Content> read_contents(ReadTx& tx, const PostRanges& ranges) {
  std::map<PostId, Content> contents;
  for (const db::Row& row : tx.exec(
           R"(SELECT thread_id, number AS post_number, source, badge,
                CASE WHEN number > 1 THEN '' ELSE (SELECT title FROM threads WHERE id = r.thread) END AS title
              FROM unnest($1::bigint[], $2::int[], $3::int[]) r (thread, first, last),
              LATERAL (SELECT * FROM posts
                       WHERE thread_id = r.thread AND number BETWEEN r.first AND r.last OFFSET 0) p)",
           {ranges.threads, ranges.firsts, ranges.lasts})) {
    contents[to_post_id(row)] = {
        .title = row.text("title"), .source = row.text("source"), .badge = row.text("badge")};
  }
  for (const auto& [post, option] : polls::read_options(tx, ranges))
    contents[post].poll.push_back(option.text);
  for (const auto& [post, file] : media::read_files(tx, ranges, Include::kHiddenToo)) {
    if (!file.description.empty()) contents[post].descriptions[file.name] = file.description;
  }
  return contents;
}

std::vector<PostId> those_that_show(ReadTx& tx, const std::vector<PostId>& posts) {
  const PostArrays arrays(posts);
  const db::Rows rows = tx.exec(
      R"(SELECT DISTINCT k.* FROM unnest($1::bigint[], $2::int[]) k (thread_id, post_number),
         LATERAL (SELECT FROM shown_posts WHERE (thread_id, number) = (k.thread_id, post_number) LIMIT 1) p)",
      {arrays.threads, arrays.numbers});
  return db::map(rows, to_post_id);
}

std::vector<PostId> those_made_since(ReadTx& tx, const std::vector<PostId>& posts,
                                     std::optional<Time> since) {
  const PostArrays arrays(posts);
  const db::Rows rows = tx.exec(
      R"(SELECT k.* FROM unnest($1::bigint[], $2::int[]) WITH ORDINALITY k (thread_id, post_number, n),
         LATERAL (SELECT created_at FROM posts WHERE (thread_id, number) = (k.thread_id, post_number) OFFSET 0) p
         WHERE coalesce(created_at >= $3, true) ORDER BY n)",
      {arrays.threads, arrays.numbers, since});
  return db::map(rows, to_post_id);
}

std::int64_t serial_of(ReadTx& tx, const PostId& post) {
  return tx
      .one("SELECT serial FROM posts WHERE (thread_id, number) = ($1, $2)",
           {post.thread, post.number})
      .bigint("serial");
}

std::optional<std::int64_t> hold_shown(WriteTx& tx, const PostId& post) {
  const auto row = tx.find(
      "SELECT serial FROM posts WHERE (thread_id, number) = ($1, $2) AND post_shows(hidden) FOR "
      "KEY SHARE",
      {post.thread, post.number});
  return db::column<std::int64_t>(row, "serial");
}

std::vector<PostId> context_of(ReadTx& tx, const PostId& post) {
  const db::Rows rows = tx.exec(
      R"(SELECT $1::bigint AS thread_id, post_number FROM (
           SELECT 1 UNION SELECT max(number) FROM posts WHERE thread_id = $1 AND number < $2
           UNION (SELECT target_number FROM backlinks
                  WHERE (thread_id, post_number) = ($1, $2) AND target_thread_id = $1 LIMIT 3)
         ) near (post_number) WHERE post_number < $2 ORDER BY post_number)",
      {post.thread, post.number});
  return db::map(rows, to_post_id);
}

}  // namespace breakroom::posts
