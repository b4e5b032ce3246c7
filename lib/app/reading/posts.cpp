#include "lib/app/reading/posts.h"

#include <map>
#include <set>

#include "lib/forum/media/rows.h"
#include "lib/forum/polls/agreements.h"
#include "lib/prose/markup/markup.h"

namespace breakroom::reading {
namespace {

Post* find_post(std::vector<Post>& in_order, const PostId& id) {
  const auto found = std::ranges::lower_bound(in_order, id, {}, &Post::id);
  return found != in_order.end() && found->id == id ? &*found : nullptr;
}

// A range's backlinks come in the order of their index, which needs no sort. Most are from its own
// thread, and need no look-up while that hides nothing. OFFSET 0 holds the planner to this plan.
void add_backlinks(ReadTx& tx, const PostRanges& ranges, int most, std::vector<Post>& posts) {
  const db::Rows rows = tx.exec(
      R"(SELECT r.thread AS thread_id, target_number AS post_number, total, l.post_number AS from_post,
                a.board_id, a.board, a.thread_number
         FROM unnest($1::bigint[], $2::int[], $3::int[]) r (thread, first, last)
         CROSS JOIN LATERAL (SELECT EXISTS (SELECT FROM posts WHERE NOT post_shows(hidden)
                                            AND thread_id = r.thread) AS hides OFFSET 0) own
         CROSS JOIN LATERAL (
           SELECT *, count(*) OVER target AS total, row_number() OVER target AS place FROM (
             SELECT * FROM backlinks
             WHERE target_thread_id = r.thread AND target_number BETWEEN r.first AND r.last
             ORDER BY target_number, thread_id, post_number OFFSET 0) b
           WHERE (b.thread_id = r.thread AND NOT own.hides) OR EXISTS (
             SELECT FROM shown_posts WHERE (thread_id, number) = (b.thread_id, b.post_number)
               AND (thread_id = r.thread OR may_show(board_id, board_of(r.thread))) OFFSET 0)
           WINDOW target AS (PARTITION BY target_number)) l
         LEFT JOIN LATERAL (SELECT * FROM thread_addresses
                            WHERE l.thread_id <> r.thread AND thread_id = l.thread_id OFFSET 0) a ON true
         WHERE place > total - $4)",
      {ranges.threads, ranges.firsts, ranges.lasts, most});
  for (const db::Row& row : rows) {
    Post* target = find_post(posts, to_post_id(row));
    if (target == nullptr) continue;
    target->reply_count = row.bigint("total");
    target->replies.push_back({row.is_null("board") ? target->address : to_address(row),
                               row.get<PostNumber>("from_post")});
  }
}

// A quote is dead too if this board may no longer show its post, so that an outsider learns nothing
// of what becomes of that. Quotes within a thread that has lost no post need no look-up.
void strike_dead_quotes(ReadTx& tx, const PostRanges& ranges, std::vector<Post>& posts) {
  const db::Rows rows = tx.exec(
      R"(SELECT quotes.*, board, thread_number FROM (
           SELECT b.*, bool_and(lives) OVER (PARTITION BY thread_id, post_number) AS all_live
           FROM unnest($1::bigint[], $2::int[], $3::int[]) r (thread, first, last),
           LATERAL (SELECT post_count = last_post AS is_whole, board_id FROM threads
                    WHERE id = r.thread OFFSET 0) own,
           LATERAL (SELECT *, target_thread_id = r.thread AND is_whole OR EXISTS (
                        SELECT FROM shown_posts p
                        WHERE (p.thread_id, p.number) = (target_thread_id, target_number)
                          AND (p.board_id = own.board_id OR may_show(p.board_id, own.board_id)) OFFSET 0)
                      AS lives
                    FROM backlinks WHERE thread_id = r.thread
                      AND post_number BETWEEN r.first AND r.last OFFSET 0) b) quotes
         LEFT JOIN LATERAL (SELECT * FROM thread_addresses WHERE thread_id = target_thread_id OFFSET 0) a ON true
         WHERE NOT all_live)",
      {ranges.threads, ranges.firsts, ranges.lasts});
  // By the live ones, since a dead quote's board may be gone, or have another name.
  std::map<PostId, std::set<std::string, std::less<>>> live_paths;
  for (const db::Row& row : rows) {
    auto& paths = live_paths[to_post_id(row)];
    if (!row.boolean("lives")) continue;
    paths.insert(post_path(row.text("board"), row.get<ThreadNumber>("thread_number"),
                           row.get<PostNumber>("target_number")));
  }
  for (const auto& quoting : live_paths) {
    if (Post* post = find_post(posts, quoting.first)) {
      post->html = markup::strike_quotes(
          post->html, [&](std::string_view path) { return !quoting.second.contains(path); });
    }
  }
}

// A quote that still is a link leads to a post that shows.
void add_gists(ReadTx& tx, std::vector<Post>& posts) {
  std::map<PostId, std::string> words;
  std::vector<PostId> elsewhere;
  for (Post& post : posts) {
    post.gists = markup::find_lone_quotes(post.html, post.address.path());
    for (const markup::Gist& gist : post.gists) {
      const PostId id{post.id.thread, PostNumber(gist.post)};
      if (!words.emplace(id, "").second) continue;
      if (const Post* quoted = find_post(posts, id)) {
        words[id] = markup::gist_of(quoted->html);
      } else {
        elsewhere.push_back(id);
      }
    }
  }
  if (!elsewhere.empty()) {
    const PostArrays ids(elsewhere);
    for (const db::Row& row : tx.exec(
             R"(SELECT k.*, start FROM unnest($1::bigint[], $2::int[]) k (thread_id, post_number),
                LATERAL (SELECT left(html, 3000) AS start FROM posts p
                         WHERE (p.thread_id, number) = (k.thread_id, post_number) AND post_shows(hidden) OFFSET 0) p)",
             {ids.threads, ids.numbers}))
      words[to_post_id(row)] = markup::gist_of(row.text("start"));
  }
  for (Post& post : posts) {
    for (markup::Gist& gist : post.gists)
      gist.words = words[{post.id.thread, PostNumber(gist.post)}];
  }
}

}  // namespace

std::vector<Post> read_ranges(ReadTx& tx, const PostRanges& ranges, Include include,
                              const std::map<ThreadId, ThreadAddress>& addresses,
                              int most_backlinks) {
  std::vector<posts::Post> stored = posts::read(tx, ranges, include);
  std::vector<Post> posts;
  posts.reserve(stored.size());
  for (posts::Post& post : stored) {
    const ThreadAddress& address = addresses.at(post.id.thread);
    posts.push_back({std::move(post), address});
  }
  update_quote_links(tx, posts);
  for (auto& [id, file] : media::read_files(tx, ranges, include)) {
    if (Post* post = find_post(posts, id)) post->files.push_back(std::move(file));
  }
  for (auto& [id, option] : polls::read_options(tx, ranges)) {
    if (Post* post = find_post(posts, id)) post->poll.push_back(std::move(option));
  }
  for (const auto& [id, agreements] : polls::read_agreements(tx, ranges)) {
    if (Post* post = find_post(posts, id)) {
      post->agreed = agreements.count;
      post->version = agreements.version;
    }
  }
  add_backlinks(tx, ranges, most_backlinks, posts);
  if (include != Include::kShown) return posts;
  strike_dead_quotes(tx, ranges, posts);
  add_gists(tx, posts);
  return posts;
}

std::vector<Post> read_posts(ReadTx& tx, const std::vector<PostId>& ids, Include include) {
  const PostRanges ranges(ids);
  std::map<ThreadId, ThreadAddress> addresses;
  std::map<ThreadId, std::string> titles;
  for (const db::Row& row :
       tx.exec("SELECT * FROM thread_addresses WHERE thread_id = ANY ($1)", {ranges.threads})) {
    addresses.emplace(row.get<ThreadId>("thread_id"), to_address(row));
    titles[row.get<ThreadId>("thread_id")] = row.text("thread_title");
  }
  auto found = read_ranges(tx, ranges, include, addresses);
  std::vector<Post> posts;
  std::set<PostId> seen;
  for (const PostId& id : ids) {
    const Post* post = find_post(found, id);
    if (post != nullptr && seen.insert(id).second)
      posts.emplace_back(*post).thread_title = titles[id.thread];
  }
  return posts;
}

}  // namespace breakroom::reading
