#include "lib/forum/posts/authorships.h"

#include "lib/forum/posts/handles.h"
#include "lib/store/crypto/random.h"
#include "lib/store/disclosure_keys.h"
#include "lib/store/tags.h"

namespace breakroom::posts {
namespace {

constexpr std::size_t kBoxSize = 20;

std::optional<db::Row> find_authorship(ReadTx& tx, const PostId& id) {
  return tx.find(
      R"(SELECT nonce, tag, at_once FROM authorships WHERE (thread_id, post_number) = ($1, $2)
                    AND EXISTS (SELECT FROM posts WHERE (thread_id, number) = ($1, $2)))",
      {id.thread, id.number});
}

// `rows` selects from `authorships`.
std::vector<ErasedLink> erase_rows(WriteTx& tx, const std::string& rows, db::Params params) {
  const db::Rows erased = tx.exec(
      R"(UPDATE authorships a
         SET (thread_id, post_number, pending_id, nonce, tag, form, at_once, box) = (NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL)
         FROM ()" +
          rows + R"() was WHERE a.handle = was.handle
         RETURNING was.thread_id, was.post_number, was.pending_id, was.box)",
      params);
  return db::map(erased, [](const db::Row& row) {
    const auto post = to_optional_post_id(row);
    return ErasedLink{post ? AnyPostId(*post) : row.get<PendingId>("pending_id"), row.text("box")};
  });
}

}  // namespace

std::string box_of(const std::string& public_key, AccountId account) {
  return crypto::seal_box(public_key, account.str(), kBoxSize);
}

// In the clear it would tell a thief which posts' times are true.
std::int64_t at_once_mark(const crypto::AuthorKey& key, const crypto::Tag& tag) {
  return key.number("at once", std::to_string(tag.nonce));
}

crypto::Tag add_authorship(WriteTx& tx, const AnyPostId& post, const Author& author,
                           std::optional<std::int64_t> form) {
  const auto* published = std::get_if<PostId>(&post);
  const crypto::Tag tag = author.key.new_tag();
  const Date month = month_of(tx.clock.today());
  tx.exec(
      R"(INSERT INTO authorships (handle, month, thread_id, post_number, pending_id, nonce, tag, form, at_once, box)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10))",
      {next_handle(tx, author.key, month), month,
       published ? std::optional(published->thread) : std::nullopt,
       published ? std::optional(published->number) : std::nullopt,
       published ? std::nullopt : std::optional(std::get<PendingId>(post)), tag.nonce, tag.value,
       form, published ? at_once_mark(author.key, tag) : crypto::random_id(),
       box_of(disclosure_keys::newest(tx), author.account)});
  return tag;
}

void pass_authorship(WriteTx& tx, PendingId from, const PostId& to) {
  tx.exec(
      "UPDATE authorships SET (thread_id, post_number, pending_id) = ($2, $3, NULL) WHERE "
      "pending_id = $1",
      {from, to.thread, to.number});
}

std::optional<crypto::Tag> tag_of(ReadTx& tx, const PostId& id) {
  return db::map(find_authorship(tx, id), tags::to_tag);
}

bool is_written_by(ReadTx& tx, const PostId& id, const crypto::AuthorKey& key) {
  const auto tag = tag_of(tx, id);
  return tag && key.has_made(*tag);
}

bool was_published_at_once(ReadTx& tx, const PostId& id, const crypto::AuthorKey& key) {
  const auto row = find_authorship(tx, id);
  return row && row->bigint("at_once") == at_once_mark(key, tags::to_tag(*row));
}

std::optional<std::string> find_box(ReadTx& tx, const PostId& id) {
  return db::column<std::string>(
      tx.find("SELECT box FROM authorships WHERE (thread_id, post_number) = ($1, $2)",
              {id.thread, id.number}),
      "box");
}

std::optional<EarlierPost> find_by_form(ReadTx& tx, std::int64_t form,
                                        std::optional<Time> shown_since) {
  std::vector<PostId> found;
  for (const db::Row& row : tx.exec(R"(SELECT thread_id, post_number,
         EXISTS (SELECT FROM pending_posts WHERE id = pending_id AND failure IS NULL) AS waits
       FROM authorships WHERE form = $1)",
                                    {form})) {
    if (row.boolean("waits")) return EarlierPost();
    if (const auto post = to_optional_post_id(row)) found.push_back(*post);
  }
  if (found.empty()) return std::nullopt;
  found = those_made_since(tx, found, shown_since);
  if (shown_since) found = those_that_show(tx, found);
  return found.empty() ? std::nullopt : std::optional(EarlierPost{found[0]});
}

std::vector<ErasedLink> unlink(WriteTx& tx, const std::vector<PostId>& ids) {
  const PostArrays posts(ids);
  return erase_rows(
      tx, R"(SELECT own.* FROM unnest($1::bigint[], $2::int[]) k (thread, number), LATERAL (
                             SELECT * FROM authorships WHERE (thread_id, post_number) = (thread, number) OFFSET 0) own)",
      {posts.threads, posts.numbers});
}

std::vector<ErasedLink> unlink(WriteTx& tx, const std::vector<PendingId>& ids) {
  return erase_rows(tx, "SELECT * FROM authorships WHERE pending_id = ANY ($1)", {ids});
}

std::vector<ErasedLink> expire_authorships(WriteTx& tx) {
  const Days days(tx.config.privacy.authorship_days);
  // Locked, so that a row which is passing to its published post is looked at again.
  erase_rows(tx, R"(SELECT * FROM authorships WHERE pending_id IS NOT NULL
                    AND NOT EXISTS (SELECT FROM pending_posts WHERE id = pending_id) FOR UPDATE SKIP LOCKED)",
             {});
  auto erased =
      erase_rows(tx, R"(SELECT * FROM authorships r WHERE post_number IS NOT NULL AND NOT EXISTS (
                                    SELECT FROM posts p WHERE (p.thread_id, number) = (r.thread_id, post_number)
                                      AND coalesce(created_at >= $1, true)) FOR UPDATE SKIP LOCKED)",
                 {days > Days(0) ? std::optional(tx.clock.now() - days) : std::nullopt});
  // A day late, since a post of the month's last second may be on its way.
  tx.exec(R"(DELETE FROM authorships
             WHERE month < least($1, (SELECT min(month) FROM authorships WHERE tag IS NOT NULL)))",
          {month_of(tx.clock.today() - Days(1))});
  return erased;
}

}  // namespace breakroom::posts
