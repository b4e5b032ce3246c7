#include "lib/forum/posts/authorships.h"

#include "lib/forum/posts/poster_ids.h"
#include "lib/store/links.h"

namespace breakroom::posts {
namespace {

constexpr links::Kind kAuthorship = links::Kind::kAuthorship;
// A link's note. In the post's row it would tell a thief which posts' times are true.
constexpr const char* kAtOnce = "at once";

// The posts that $1 and $2 name, as `p`, and the place `n` of each.
const std::string kFromIds = R"(
  FROM unnest($1::bigint[], $2::int[]) WITH ORDINALITY k (thread, post_number, n),
  LATERAL (SELECT * FROM posts WHERE (thread_id, number) = (k.thread, post_number) OFFSET 0) p )";

std::vector<PostId> posts_in(const std::vector<links::Link>& links) {
  std::vector<PostId> ids;
  ids.reserve(links.size());
  for (const links::Link& link : links) ids.push_back(from_subject(link.subject));
  return ids;
}

std::vector<PostId> all_posts(ReadTx& tx, AccountId author) {
  return posts_in(links::read(tx, {{kAuthorship, author}}));
}

OwnPost to_own_post(const db::Row& row) {
  return {to_post_id(row),
          to_address(row),
          row.text("title"),
          row.text("source"),
          row.minute("created_at"),
          row.boolean("shows"),
          row.text("deletion_reason")};
}

std::vector<OwnPost> read_own(ReadTx& tx, const PostArrays& ids) {
  const db::Rows rows = tx.exec(
      R"(SELECT a.*, post_number, source, created_at, coalesce(deletion_reason, '') AS deletion_reason,
           CASE WHEN post_number = 1 THEN thread_title ELSE '' END AS title,
           EXISTS (SELECT FROM shown_posts WHERE (thread_id, number) = (k.thread, post_number) OFFSET 0) AS shows)" +
          kFromIds +
          ", LATERAL (SELECT * FROM thread_addresses WHERE thread_id = k.thread OFFSET 0) a ORDER "
          "BY n",
      {ids.threads, ids.numbers});
  return db::map(rows, to_own_post);
}

}  // namespace

void link_to_author(WriteTx& tx, const PostId& id, const NewPost& post) {
  if (!post.author) return;
  links::add(tx, {kAuthorship, *post.author}, {to_subject(id), post.has_waited ? "" : kAtOnce},
             post.form_hash);
}

bool was_published_at_once(ReadTx& tx, const PostId& id) {
  const auto link = links::find(tx, kAuthorship, to_subject(id));
  return link && link->note == kAtOnce;
}

std::optional<AccountId> author_of(ReadTx& tx, const PostId& id) {
  const auto link = links::find(tx, kAuthorship, to_subject(id));
  if (!link || those_made_since(tx, {id}, std::nullopt).empty()) return std::nullopt;
  return AccountId(link->list.owner);
}

bool has_posted(ReadTx& tx, AccountId author) {
  return links::was_used(tx, {{kAuthorship, author}, {links::Kind::kPending, author}});
}

std::optional<EarlierPost> find_by_form(ReadTx& tx, const std::string& form_hash,
                                        std::optional<Time> shown_since) {
  const auto link = links::find_by_alias(tx, form_hash);
  if (!link) return std::nullopt;
  if (link->list.kind != kAuthorship) {
    if (!tx.any("SELECT FROM pending_posts WHERE id = $1 AND NOT failed", {link->subject}))
      return std::nullopt;
    return EarlierPost();
  }
  std::vector<PostId> found = those_made_since(tx, posts_in({*link}), shown_since);
  if (shown_since) found = those_that_show(tx, found);
  return found.empty() ? std::nullopt : std::optional(EarlierPost{found[0]});
}

std::string poster_id_in(ReadTx& tx, ThreadId thread, std::optional<AccountId> author) {
  std::optional<std::string> earlier;
  const auto look_through = [&](const std::vector<links::Link>& batch) {
    const PostArrays ids(posts_in(batch));
    const db::Row row = tx.one(
        R"(SELECT min(poster_id) FILTER (WHERE thread = $3 AND poster_id <> '') AS id,
             (min(serial) > (SELECT serial FROM posts WHERE (thread_id, number) = ($3, 1))
              OR count(*) = 0) IS TRUE AS may_have_more)" +
            kFromIds,
        {ids.threads, ids.numbers, thread});
    earlier = row.maybe<std::string>("id");
    return !earlier && row.boolean("may_have_more");
  };
  if (author) links::walk(tx, {kAuthorship, *author}, look_through);
  return earlier ? *earlier : new_poster_id(tx, thread);
}

std::vector<PostId> ids_of_posts(ReadTx& tx, AccountId author, std::optional<int> limit,
                                 std::int64_t offset) {
  std::vector<PostId> ids;
  links::walk(tx, {kAuthorship, author}, [&](const std::vector<links::Link>& batch) {
    for (const PostId& id : those_made_since(tx, posts_in(batch), std::nullopt)) {
      if (offset-- <= 0) ids.push_back(id);
      if (std::ssize(ids) == limit) return false;
    }
    return true;
  });
  return ids;
}

std::vector<OwnPost> posts_of(ReadTx& tx, AccountId author, std::optional<int> limit,
                              std::int64_t offset) {
  return read_own(tx, PostArrays(ids_of_posts(tx, author, limit, offset)));
}

std::vector<PostId> posts_since(ReadTx& tx, AccountId author, const std::vector<BoardId>& boards,
                                Time since) {
  const PostArrays own(all_posts(tx, author));
  return db::map(tx.exec("SELECT thread_id, post_number" + kFromIds +
                             "WHERE created_at >= $3 AND board_of(thread) = ANY ($4) ORDER BY 1, 2",
                         {own.threads, own.numbers, since, boards}),
                 to_post_id);
}

std::vector<PostId> replies_to(ReadTx& tx, AccountId author, const std::vector<BoardId>& boards) {
  const PostArrays own(all_posts(tx, author));
  const db::Rows rows = tx.exec(R"(WITH own AS (SELECT thread_id, post_number)" + kFromIds + R"(),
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

void unlink(WriteTx& tx, const PostId& id) {
  links::erase(tx, links::find_all(tx, kAuthorship, {to_subject(id)}));
}

std::vector<PostId> unlink_all(WriteTx& tx, AccountId author) {
  std::vector<PostId> ids =
      those_made_since(tx, posts_in(links::clear(tx, {kAuthorship, author})), std::nullopt);
  std::sort(ids.rbegin(), ids.rend());
  return ids;
}

}  // namespace breakroom::posts
