#include "lib/forum/posts/own_posts.h"

#include "lib/forum/posts/handles.h"
#include "lib/store/tags.h"

namespace breakroom::posts {
namespace {

// The posts that the handles in $1 lead to, as `p`, and the place `n` of each.
const std::string kFromHandles = R"(
  FROM unnest($1::bigint[]) WITH ORDINALITY k (wanted, n),
  LATERAL (SELECT thread_id AS thread, post_number FROM authorships WHERE handle = wanted OFFSET 0) a,
  LATERAL (SELECT * FROM posts WHERE (thread_id, number) = (thread, post_number) OFFSET 0) p )";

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
  walk_handles(tx, key, [&](const std::vector<std::int64_t>& handles) {
    for (const db::Row& row :
         tx.exec("SELECT thread_id, post_number" + kFromHandles + "ORDER BY n", {handles})) {
      if (offset-- <= 0) ids.push_back(to_post_id(row));
      if (std::ssize(ids) == limit) return false;
    }
    return true;
  });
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

std::vector<PostId> replies_to(ReadTx& tx, const crypto::AuthorKey& key,
                               const std::vector<BoardId>& boards) {
  const PostArrays own(ids_of_posts(tx, key));
  const db::Rows rows = tx.exec(R"(
      WITH own AS (SELECT * FROM unnest($1::bigint[], $2::int[]) k (thread_id, post_number)),
      replies AS (
        SELECT l.* FROM own, LATERAL (
          SELECT thread_id, post_number FROM backlinks
          WHERE (target_thread_id, target_number) = (own.thread_id, own.post_number)
          UNION ALL SELECT thread_id, number FROM posts
          WHERE (thread_id, 1) = (own.thread_id, own.post_number) OFFSET 0) l
        EXCEPT SELECT * FROM own)
      SELECT r.* FROM replies r, LATERAL (
        SELECT serial, board_id FROM shown_posts WHERE (thread_id, number) = (r.thread_id, r.post_number) OFFSET 0) p
      WHERE board_id = ANY ($3) ORDER BY p.serial DESC LIMIT 100)",
                                {own.threads, own.numbers, boards});
  return db::map(rows, to_post_id);
}

std::optional<std::string> poster_id_in(ReadTx& tx, ThreadId thread, const crypto::AuthorKey& key) {
  std::optional<std::string> earlier;
  walk_handles(tx, key, [&](const std::vector<std::int64_t>& handles) {
    const db::Row row = tx.one(
        R"(SELECT min(poster_id) FILTER (WHERE thread = $2 AND poster_id <> '') AS id,
             (min(serial) > (SELECT serial FROM posts WHERE (thread_id, number) = ($2, 1))
              OR count(*) = 0) IS TRUE AS may_have_more)" +
            kFromHandles,
        {handles, thread});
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
