#include "lib/forum/posts/own_posts.h"

#include <limits>

#include "lib/base/numbers.h"
#include "lib/forum/posts/backlinks.h"
#include "lib/forum/posts/handles.h"
#include "lib/store/tags.h"

namespace breakroom::posts {
namespace {

OwnPost to_own_post(const db::Row& row) {
  return {to_post_id(row),
          to_address(row),
          row.text("title"),
          row.text("source"),
          row.minute("created_at"),
          row.boolean("shows"),
          row.text("deletion_reason")};
}

}  // namespace

std::vector<PostId> ids_of_posts(ReadTx& tx, const crypto::AuthorKey& key, std::optional<int> limit,
                                 std::int64_t offset) {
  std::vector<PostId> ids;
  walk_posts(tx, key, [&](const std::vector<PostId>& posts) {
    for (const PostId& post : those_made_since(tx, posts, std::nullopt)) {
      if (offset-- <= 0) ids.push_back(post);
      if (std::ssize(ids) == limit) return false;
    }
    return true;
  });
  return ids;
}

std::vector<PostId> followed_posts(ReadTx& tx, const crypto::AuthorKey& key) {
  std::vector<PostId> ids;
  walk_posts(tx, key, [&](const std::vector<PostId>& posts) {
    ids.insert(ids.end(), posts.begin(), posts.end());
    return std::ssize(ids) < kFollowedPosts;
  });
  if (std::ssize(ids) > kFollowedPosts) ids.erase(ids.begin() + kFollowedPosts, ids.end());
  return ids;
}

std::vector<OwnPost> posts_of(ReadTx& tx, const crypto::AuthorKey& key, std::optional<int> limit,
                              std::int64_t offset) {
  const PostArrays ids(ids_of_posts(tx, key, limit, offset));
  const db::Rows rows = tx.exec(
      R"(SELECT a.*, post_number, source, created_at, coalesce(deletion_reason, '') AS deletion_reason,
           CASE WHEN post_number = 1 THEN thread_title ELSE '' END AS title,
           EXISTS (SELECT FROM shown_posts WHERE (thread_id, number) = (k.thread, post_number) OFFSET 0) AS shows
         FROM unnest($1::bigint[], $2::int[]) k (thread, post_number),
         LATERAL (SELECT * FROM posts WHERE (thread_id, number) = (k.thread, post_number) OFFSET 0) p,
         LATERAL (SELECT * FROM thread_addresses WHERE thread_id = k.thread OFFSET 0) a
         ORDER BY serial DESC)",
      {ids.threads, ids.numbers});
  return db::map(rows, to_own_post);
}

std::vector<PostId> replies_to(ReadTx& tx, const std::vector<PostId>& own,
                               const std::vector<BoardId>& boards, int limit) {
  std::map<ThreadId, Numbers> candidates;
  std::map<std::pair<ThreadId, int>, BacklinkSet> merged;
  for (const BacklinkSet& set : read_backlinks(tx, PostRanges(own)))
    merged.try_emplace({set.thread, set.block}, set).first->second.members |= set.members;
  for (const auto& [block, set] : merged) {
    for (const PostNumber number : set.numbers()) candidates[set.thread].add(number.value());
  }
  for (const PostId& post : own) {
    if (post.opens_thread()) candidates[post.thread] += Run(1, std::numeric_limits<int>::max());
  }
  for (const PostId& post : own) candidates[post.thread].subtract(post.number.value());
  std::vector<ThreadId> threads;
  std::vector<std::int64_t> firsts;
  std::vector<std::int64_t> lasts;
  for (const auto& [thread, numbers] : candidates) {
    for (const Run& run : numbers) {
      threads.push_back(thread);
      firsts.push_back(run.lower());
      lasts.push_back(run.upper());
    }
  }
  return db::map(tx.exec(R"(
      SELECT thread AS thread_id, number AS post_number
      FROM unnest($1::bigint[], $2::int[], $3::int[]) r (thread, first, last),
      LATERAL (SELECT FROM readable_threads WHERE id = thread AND board_id = ANY ($4) OFFSET 0) t,
      LATERAL (SELECT number, serial FROM posts
               WHERE thread_id = thread AND number BETWEEN first AND last AND post_shows(hidden)
               ORDER BY number DESC LIMIT $5) p
      ORDER BY serial DESC LIMIT $5)",
                         {threads, firsts, lasts, boards, limit}),
                 to_post_id);
}

std::optional<std::string> poster_id_in(ReadTx& tx, ThreadId thread, const crypto::AuthorKey& key) {
  std::optional<std::string> earlier;
  walk_posts(tx, key, [&](const std::vector<PostId>& posts) {
    const PostArrays ids(posts);
    const db::Row row = tx.one(
        R"(SELECT min(poster_id) FILTER (WHERE thread = $3 AND poster_id <> '') AS id,
             (min(serial) > (SELECT serial FROM posts WHERE (thread_id, number) = ($3, 1))
              OR count(*) = 0) IS TRUE AS may_have_more
           FROM unnest($1::bigint[], $2::int[]) k (thread, post),
           LATERAL (SELECT * FROM posts WHERE (thread_id, number) = (thread, post) OFFSET 0) p)",
        {ids.threads, ids.numbers, thread});
    earlier = row.maybe<std::string>("id");
    return !earlier && row.boolean("may_have_more");
  });
  if (earlier) return earlier;
  const db::Rows waiting = tags::made_by(
      key,
      tx.exec(
          R"(SELECT nonce, tag, poster_id FROM pending_posts p JOIN authorships ON pending_id = id
         WHERE p.thread_id = $1 AND poster_id <> '' AND failure IS NULL)",
          {thread}));
  return waiting.empty() ? std::nullopt : std::optional(waiting[0].text("poster_id"));
}

}  // namespace breakroom::posts
