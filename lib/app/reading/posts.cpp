#include "lib/app/reading/posts.h"

#include <map>
#include <set>

#include "lib/forum/media/rows.h"
#include "lib/forum/polls/agreements.h"
#include "lib/prose/markup/markup.h"

namespace breakroom::reading {
namespace {

Post* find_post(std::vector<Post>& in_order, const PostId& key) {
  const auto found = std::ranges::lower_bound(in_order, key, {}, &Post::key);
  return found != in_order.end() && found->key == key ? &*found : nullptr;
}

// A range's backlinks come in the order of their index, which needs no sort. Most are from its own
// thread, and need no look-up while that hides nothing. OFFSET 0 keeps the planner to this plan.
void add_backlinks(db::Tx& tx, const PostRanges& ranges, int most, std::vector<Post>& posts) {
  const db::Rows rows = tx.exec(
      R"(SELECT r.board AS board_id, r.thread AS thread_id, l.target_post_id AS post_id, total,
                l.thread_id AS from_thread, l.post_id AS from_post,
                CASE WHEN l.board_id <> r.board THEN (SELECT name FROM boards WHERE id = l.board_id) END
                  AS from_board
         FROM unnest($1::int[], $2::int[], $3::int[], $4::int[]) r (board, thread, first, last),
         LATERAL (SELECT EXISTS (SELECT FROM posts WHERE NOT post_shows(hidden) AND board_id = r.board
                                                     AND thread_id = r.thread) AS hides OFFSET 0) own,
         LATERAL (SELECT *, count(*) OVER target AS total, row_number() OVER target AS place FROM (
                    SELECT * FROM backlinks
                    WHERE target_board_id = r.board AND target_thread_id = r.thread
                      AND target_post_id BETWEEN r.first AND r.last
                    ORDER BY target_post_id, board_id, thread_id, post_id OFFSET 0) b
                  WHERE (b.board_id = r.board AND b.thread_id = r.thread AND NOT own.hides)
                     OR (b.board_id = r.board OR may_show(b.board_id, r.board)) AND EXISTS (
                          SELECT FROM shown_posts
                          WHERE (board_id, thread_id, id) = (b.board_id, b.thread_id, b.post_id) OFFSET 0)
                  WINDOW target AS (PARTITION BY target_post_id)) l
         WHERE place > total - $5)",
      {ranges.boards, ranges.threads, ranges.firsts, ranges.lasts, most});
  for (const db::Row& row : rows) {
    Post* target = find_post(posts, to_key(row));
    if (target == nullptr) continue;
    target->reply_count = row.bigint("total");
    target->replies.push_back({row.maybe<std::string>("from_board").value_or(target->board),
                               row.get<ThreadNumber>("from_thread"),
                               row.get<PostNumber>("from_post")});
  }
}

// A quote is dead too if this board may no longer show its post, so that an outsider learns nothing
// of what becomes of that. Quotes within a thread that has lost no post need no look-up.
void strike_dead_quotes(db::Tx& tx, const PostRanges& ranges, std::vector<Post>& posts) {
  const db::Rows rows = tx.exec(
      R"(SELECT *, (SELECT name FROM boards WHERE id = target_board_id) AS target_board FROM (
           SELECT b.*, bool_and(lives) OVER (PARTITION BY board_id, thread_id, post_id) AS all_live
           FROM unnest($1::int[], $2::int[], $3::int[], $4::int[]) r (board, thread, first, last),
           LATERAL (SELECT post_count = last_post AS is_whole FROM threads
                    WHERE board_id = r.board AND id = r.thread OFFSET 0) own,
           LATERAL (SELECT *, (target_board_id, target_thread_id) = (r.board, r.thread) AND is_whole
                              OR (target_board_id = r.board OR may_show(target_board_id, r.board))
                                 AND EXISTS (
                                   SELECT FROM shown_posts p WHERE (p.board_id, p.thread_id, p.id) =
                                     (target_board_id, target_thread_id, target_post_id) OFFSET 0)
                              AS lives
                    FROM backlinks WHERE board_id = r.board AND thread_id = r.thread
                                     AND post_id BETWEEN r.first AND r.last OFFSET 0) b) quotes
         WHERE NOT all_live)",
      {ranges.boards, ranges.threads, ranges.firsts, ranges.lasts});
  // By the live ones, since a dead quote's board may be gone, or have another name.
  std::map<PostId, std::set<std::string, std::less<>>> live_paths;
  for (const db::Row& row : rows) {
    auto& paths = live_paths[to_key(row)];
    if (!row.boolean("lives")) continue;
    paths.insert(post_path(row.text("target_board"), row.get<ThreadNumber>("target_thread_id"),
                           row.get<PostNumber>("target_post_id")));
  }
  for (const auto& quoting : live_paths) {
    if (Post* post = find_post(posts, quoting.first)) {
      post->html = markup::strike_quotes(
          post->html, [&](std::string_view path) { return !quoting.second.contains(path); });
    }
  }
}

}  // namespace

std::vector<Post> read_ranges(db::Tx& tx, const PostRanges& ranges, Include include,
                              const std::function<std::string(BoardId)>& name_of,
                              int most_backlinks) {
  std::vector<posts::Post> stored = posts::read(tx, ranges, include);
  std::vector<Post> posts;
  posts.reserve(stored.size());
  for (posts::Post& post : stored) {
    std::string board = name_of(post.key.board);
    posts.push_back({std::move(post), std::move(board)});
  }
  update_quote_links(tx, posts);
  for (auto& [key, file] : media::read_files(tx, ranges, include)) {
    if (Post* post = find_post(posts, key)) post->files.push_back(std::move(file));
  }
  for (auto& [key, option] : polls::read_options(tx, ranges)) {
    if (Post* post = find_post(posts, key)) post->poll.push_back(std::move(option));
  }
  for (const auto& [key, count] : polls::read_agreements(tx, ranges)) {
    if (Post* post = find_post(posts, key)) post->agreed = count;
  }
  add_backlinks(tx, ranges, most_backlinks, posts);
  if (include == Include::kShown) strike_dead_quotes(tx, ranges, posts);
  return posts;
}

std::vector<Post> read_posts(db::Tx& tx, const std::vector<PostId>& keys, Include include) {
  const PostRanges ranges(keys);
  std::map<BoardId, std::string> names;
  std::map<ThreadId, std::string> titles;
  for (const db::Row& row : tx.exec(
           R"(SELECT board_id, id, title, (SELECT name FROM boards WHERE id = board_id) AS board
              FROM unnest($1::int[], $2::int[]) k (board_id, id) JOIN threads USING (board_id, id))",
           {ranges.boards, ranges.threads})) {
    const ThreadId thread{row.get<BoardId>("board_id"), row.get<ThreadNumber>("id")};
    names[thread.board] = row.text("board");
    titles[thread] = row.text("title");
  }
  auto found = read_ranges(tx, ranges, include, [&](BoardId id) { return names[id]; });
  std::vector<Post> posts;
  std::set<PostId> seen;
  for (const PostId& key : keys) {
    const Post* post = find_post(found, key);
    if (post != nullptr && seen.insert(key).second)
      posts.emplace_back(*post).thread_title = titles[key.thread_key()];
  }
  return posts;
}

}  // namespace breakroom::reading
