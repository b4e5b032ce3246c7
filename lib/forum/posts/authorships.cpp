#include "lib/forum/posts/authorships.h"

#include "lib/forum/posts/poster_ids.h"
#include "lib/store/links.h"

namespace breakroom::posts {
namespace {

constexpr links::Kind kAuthorship = links::Kind::kAuthorship;
// A link's note. In the post's row it would tell a thief which posts' times are true.
constexpr const char* kAtOnce = "at once";

// The posts that $1 to $3 name, as `p`, and the place `n` of each.
const std::string kFromKeys = R"(
    FROM unnest($1::int[], $2::int[], $3::int[]) WITH ORDINALITY k (board, thread, post_id, n),
    LATERAL (SELECT * FROM posts
             WHERE (board_id, thread_id, id) = (k.board, k.thread, k.post_id) OFFSET 0) p )";

std::vector<PostId> keys_of(const std::vector<links::Link>& links) {
  std::vector<PostId> keys;
  keys.reserve(links.size());
  for (const links::Link& link : links) keys.push_back(from_subject(link.subject));
  return keys;
}

std::vector<PostId> all_keys(const Context& context, db::Tx& tx, AccountId author) {
  return keys_of(links::read(context, tx, {{kAuthorship, author}}));
}

OwnPost to_own_post(const db::Row& row) {
  return {to_key(row),
          row.text("board"),
          row.text("title"),
          row.text("source"),
          row.minute("created_at"),
          row.boolean("shows"),
          row.text("deletion_reason")};
}

std::vector<OwnPost> read_own(db::Tx& tx, const KeyArrays& keys) {
  const db::Rows rows = tx.exec(
      R"(SELECT board_id, thread_id, post_id, source, created_at,
                coalesce(deletion_reason, '') AS deletion_reason,
                (SELECT name FROM boards WHERE id = k.board) AS board,
                (SELECT CASE WHEN k.post_id = 1 THEN title ELSE '' END FROM threads
                 WHERE (board_id, id) = (k.board, k.thread)) AS title,
                EXISTS (SELECT FROM shown_posts WHERE (board_id, thread_id, id) =
                          (k.board, k.thread, k.post_id) OFFSET 0) AS shows)" +
          kFromKeys + "ORDER BY n",
      {keys.boards, keys.threads, keys.posts});
  return db::map(rows, to_own_post);
}

}  // namespace

void link_to_author(const Context& context, db::Tx& tx, const PostId& key, const NewPost& post) {
  if (!post.author) return;
  links::add(context, tx, {kAuthorship, *post.author},
             {to_subject(key), post.has_waited ? "" : kAtOnce}, post.form_hash);
}

bool was_published_at_once(const Context& context, db::Tx& tx, const PostId& key) {
  const auto link = links::find(context, tx, kAuthorship, to_subject(key));
  return link && link->note == kAtOnce;
}

std::optional<AccountId> author_of(const Context& context, db::Tx& tx, const PostId& key) {
  const auto link = links::find(context, tx, kAuthorship, to_subject(key));
  if (!link || those_made_since(tx, {key}, std::nullopt).empty()) return std::nullopt;
  return AccountId(link->list.owner);
}

bool has_posted(const Context& context, db::Tx& tx, AccountId author) {
  return links::was_used(context, tx, {{kAuthorship, author}, {links::Kind::kPending, author}});
}

std::optional<EarlierPost> find_by_form(const Context& context, db::Tx& tx,
                                        const std::string& form_hash,
                                        std::optional<Time> shown_since) {
  const auto link = links::find_by_alias(context, tx, form_hash);
  if (!link) return std::nullopt;
  if (link->list.kind != kAuthorship) {
    if (!tx.any("SELECT FROM pending_posts WHERE id = $1 AND NOT failed", {link->subject}))
      return std::nullopt;
    return EarlierPost();
  }
  std::vector<PostId> found = those_made_since(tx, keys_of({*link}), shown_since);
  if (shown_since) found = those_that_show(tx, found);
  return found.empty() ? std::nullopt : std::optional(EarlierPost{found[0]});
}

std::string poster_id_in(const Context& context, db::Tx& tx, const ThreadId& thread,
                         std::optional<AccountId> author) {
  std::optional<std::string> earlier;
  const auto look_through = [&](const std::vector<links::Link>& batch) {
    const KeyArrays keys(keys_of(batch));
    const db::Row row = tx.one(
        R"(SELECT min(poster_id) FILTER (WHERE (board, thread) = ($4, $5) AND poster_id <> '') AS id,
                  (min(serial) > (SELECT serial FROM posts WHERE (board_id, thread_id, id) = ($4, $5, 1))
                   OR count(*) = 0) IS TRUE AS may_have_more)" +
            kFromKeys,
        {keys.boards, keys.threads, keys.posts, thread.board, thread.thread});
    earlier = row.maybe<std::string>("id");
    return !earlier && row.boolean("may_have_more");
  };
  if (author) links::walk(context, tx, {kAuthorship, *author}, look_through);
  return earlier ? *earlier : new_poster_id(tx, thread);
}

std::vector<PostId> keys_of_posts(const Context& context, db::Tx& tx, AccountId author,
                                  std::optional<int> limit, std::int64_t offset) {
  std::vector<PostId> keys;
  links::walk(context, tx, {kAuthorship, author}, [&](const std::vector<links::Link>& batch) {
    for (const PostId& key : those_made_since(tx, keys_of(batch), std::nullopt)) {
      if (offset-- <= 0) keys.push_back(key);
      if (std::ssize(keys) == limit) return false;
    }
    return true;
  });
  return keys;
}

std::vector<OwnPost> posts_of(const Context& context, db::Tx& tx, AccountId author,
                              std::optional<int> limit, std::int64_t offset) {
  return read_own(tx, KeyArrays(keys_of_posts(context, tx, author, limit, offset)));
}

std::vector<PostId> posts_since(const Context& context, db::Tx& tx, AccountId author,
                                const std::vector<BoardId>& boards, Time since) {
  std::vector<PostId> keys = those_made_since(tx, all_keys(context, tx, author), since);
  std::erase_if(keys,
                [&](const PostId& key) { return std::ranges::count(boards, key.board) == 0; });
  std::ranges::sort(keys);
  return keys;
}

std::vector<PostId> replies_to(const Context& context, db::Tx& tx, AccountId author,
                               const std::vector<BoardId>& boards) {
  const KeyArrays own(all_keys(context, tx, author));
  const db::Rows rows =
      tx.exec(R"(WITH own AS (SELECT board_id, thread_id, post_id)" + kFromKeys + R"(),
         answers AS (
           SELECT l.* FROM own, LATERAL (
             SELECT board_id, thread_id, post_id FROM backlinks
             WHERE (target_board_id, target_thread_id, target_post_id) =
                   (own.board_id, own.thread_id, own.post_id)
             UNION ALL SELECT board_id, thread_id, id FROM posts
             WHERE (board_id, thread_id, 1) = (own.board_id, own.thread_id, own.post_id) OFFSET 0) l
           EXCEPT SELECT * FROM own)
         SELECT a.* FROM answers a, LATERAL (
           SELECT serial FROM shown_posts
           WHERE (board_id, thread_id, id) = (a.board_id, a.thread_id, a.post_id) OFFSET 0) p
         WHERE a.board_id = ANY ($4) ORDER BY p.serial DESC LIMIT 100)",
              {own.boards, own.threads, own.posts, boards});
  return db::map(rows, to_key);
}

void unlink(const Context& context, db::Tx& tx, const PostId& key) {
  links::erase(context, tx, links::find_all(context, tx, kAuthorship, {to_subject(key)}));
}

std::vector<PostId> unlink_all(const Context& context, db::Tx& tx, AccountId author) {
  std::vector<PostId> keys =
      those_made_since(tx, keys_of(links::clear(context, tx, {kAuthorship, author})), std::nullopt);
  std::sort(keys.rbegin(), keys.rend());
  return keys;
}

}  // namespace breakroom::posts
