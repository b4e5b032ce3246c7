#include "lib/app/reading/posts.h"

#include <map>
#include <set>

#include "lib/forum/media/rows.h"
#include "lib/forum/polls/agreements.h"
#include "lib/forum/posts/backlinks.h"
#include "lib/prose/markup/markup.h"

namespace breakroom::reading {
namespace {

Post* find_post(std::vector<Post>& in_order, const PostId& id) {
  const auto found = std::ranges::lower_bound(in_order, id, {}, &Post::id);
  return found != in_order.end() && found->id == id ? &*found : nullptr;
}

// For each quoting thread and the thread that it quotes: its address, if its backlinks show there.
using FarThreads = std::map<std::pair<ThreadId, ThreadId>, std::optional<ThreadAddress>>;

// A thread that readers are shown does show, and so needs no look-up.
bool is_near(const posts::BacklinkSet& set, Include include) {
  return set.thread == set.target.thread && include == Include::kShown;
}

FarThreads find_far_threads(ReadTx& tx, const std::vector<posts::BacklinkSet>& sets,
                            Include include) {
  FarThreads far;
  std::vector<ThreadId> sources;
  std::vector<ThreadId> targets;
  for (const posts::BacklinkSet& set : sets) {
    if (is_near(set, include) || !far.try_emplace({set.thread, set.target.thread}).second) continue;
    sources.push_back(set.thread);
    targets.push_back(set.target.thread);
  }
  if (far.empty()) return far;
  for (const db::Row& row : tx.exec(
           R"(WITH pairs AS (
                SELECT target, (SELECT board_id FROM threads WHERE id = target) AS place, a.*
                FROM unnest($1::bigint[], $2::bigint[]) k (source, target),
                LATERAL (SELECT FROM readable_threads WHERE id = source OFFSET 0) t,
                LATERAL (SELECT thread_id, board_id, board, thread_number FROM thread_addresses
                         WHERE thread_id = source OFFSET 0) a)
              SELECT * FROM pairs WHERE (board_id, place) IN (
                SELECT * FROM (SELECT DISTINCT board_id, place FROM pairs OFFSET 0) b
                WHERE may_show(board_id, place)) IS TRUE)",
           {sources, targets}))
    far[{row.get<ThreadId>("thread_id"), row.get<ThreadId>("target")}] = to_address(row);
  return far;
}

void add_backlinks(ReadTx& tx, const PostRanges& ranges, Include include, int most,
                   std::vector<Post>& posts) {
  const std::vector<posts::BacklinkSet> sets = posts::read_backlinks(tx, ranges);
  const FarThreads far = find_far_threads(tx, sets, include);
  for (const posts::BacklinkSet& set : sets) {
    Post* target = find_post(posts, set.target);
    if (target == nullptr) continue;
    const std::optional<ThreadAddress> from =
        is_near(set, include) ? target->address : far.at({set.thread, set.target.thread});
    if (!from) continue;
    target->reply_count += set.size();
    if (std::ssize(target->replies) == most) continue;
    for (const PostNumber number : set.numbers()) {
      if (std::ssize(target->replies) < most) target->replies.push_back({*from, number});
    }
  }
  for (Post& post : posts) std::ranges::reverse(post.replies);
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
  add_backlinks(tx, ranges, include, most_backlinks, posts);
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
