#include "lib/posts/authorships.h"

#include "lib/accounts/account.h"
#include "lib/crypto/random.h"

namespace breakroom::posts {
namespace {

OwnPost to_own_post(const db::Row& row) {
  return {to_key(row),        row.text("board"),        row.text("title"),
          row.text("source"), row.minute("created_at"), row.boolean("shows")};
}

}  // namespace

std::optional<AccountId> author_of(db::Tx& tx, const PostKey& key) {
  const auto row = tx.find(
      "SELECT account_id FROM authorships WHERE board_id = $1 AND thread_id = $2 AND post_id = $3",
      {key.board, key.thread, key.post});
  return db::column<AccountId>(row, "account_id");
}

std::optional<EarlierPost> find_by_form(db::Tx& tx, AccountId author, const std::string& form_hash,
                                        std::optional<Time> shown_since) {
  const auto row = tx.find(
      R"(SELECT board_id, thread_id, post_id FROM authorships a
         WHERE account_id = $1 AND form_hash = $2 AND ($3::timestamptz IS NULL OR created_at >= $3 AND EXISTS (
           SELECT FROM shown_posts
           WHERE (board_id, thread_id, id) = (a.board_id, a.thread_id, a.post_id) OFFSET 0))
         UNION ALL SELECT NULL, NULL, NULL FROM pending_posts
                   WHERE account_id = $1 AND form_hash = $2 AND failure IS NULL)",
      {author, form_hash, shown_since});
  return row ? std::optional(EarlierPost{to_optional_key(*row)}) : std::nullopt;
}

std::string poster_id_in(db::Tx& tx, const ThreadKey& thread, std::optional<AccountId> author) {
  const auto earlier = tx.find(
      R"(SELECT p.poster_id FROM authorships a
         JOIN posts p ON (p.board_id, p.thread_id, p.id) = (a.board_id, a.thread_id, a.post_id)
         WHERE a.board_id = $1 AND a.thread_id = $2 AND a.account_id = $3 AND p.poster_id <> ''
         LIMIT 1)",
      {thread.board, thread.thread, author});
  return earlier ? earlier->text("poster_id") : crypto::random_name(6);
}

std::vector<OwnPost> posts_of(db::Tx& tx, AccountId author, std::optional<int> limit,
                              std::int64_t offset) {
  const db::Rows rows = tx.exec(
      R"(SELECT a.board_id, a.thread_id, a.post_id, b.name AS board, p.source, p.created_at,
                CASE WHEN p.id = 1 THEN t.title ELSE '' END AS title,
                EXISTS (SELECT FROM shown_posts WHERE (board_id, thread_id, id) =
                          (a.board_id, a.thread_id, a.post_id) OFFSET 0) AS shows
         FROM (SELECT * FROM authorships WHERE account_id = $1
               ORDER BY created_at DESC, board_id, thread_id DESC, post_id DESC LIMIT $2 OFFSET $3) a
         JOIN posts p ON (p.board_id, p.thread_id, p.id) = (a.board_id, a.thread_id, a.post_id)
         JOIN threads t ON (t.board_id, t.id) = (a.board_id, a.thread_id)
         JOIN boards b ON b.id = a.board_id
         ORDER BY a.created_at DESC, 1, 2 DESC, 3 DESC)",
      {author, limit, offset});
  return db::map(rows, to_own_post);
}

std::vector<PostKey> posts_since(db::Tx& tx, AccountId author, const std::vector<BoardId>& boards,
                                 Time since) {
  return db::map(tx.exec(R"(SELECT board_id, thread_id, post_id FROM authorships
                            WHERE account_id = $1 AND board_id = ANY ($2) AND created_at >= $3
                            ORDER BY 1, 2, 3)",
                         {author, boards, since}),
                 to_key);
}

std::vector<PostKey> replies_to(db::Tx& tx, AccountId author, const std::vector<BoardId>& boards) {
  const db::Rows rows = tx.exec(
      R"(WITH own AS (SELECT board_id, thread_id, post_id FROM authorships WHERE account_id = $1),
         answers AS (
           SELECT l.board_id, l.thread_id, l.post_id FROM own JOIN backlinks l
             ON (l.target_board_id, l.target_thread_id, l.target_post_id) = (own.board_id, own.thread_id, own.post_id)
           UNION SELECT board_id, thread_id, p.id FROM own JOIN posts p USING (board_id, thread_id)
                 WHERE own.post_id = 1
           EXCEPT SELECT * FROM own)
         SELECT a.board_id, a.thread_id, a.post_id FROM answers a
         JOIN shown_posts p ON (p.board_id, p.thread_id, p.id) = (a.board_id, a.thread_id, a.post_id)
         WHERE a.board_id = ANY ($2) ORDER BY p.serial DESC LIMIT 100)",
      {author, boards});
  return db::map(rows, to_key);
}

std::vector<PostKey> unlink(db::Tx& tx, AccountId author, const std::optional<PostKey>& only) {
  const db::Rows rows = only ? tx.exec(R"(DELETE FROM authorships
                        WHERE account_id = $1 AND (board_id, thread_id, post_id) = ($2, $3, $4)
                        RETURNING board_id, thread_id, post_id)",
                                       {author, only->board, only->thread, only->post})
                             : tx.exec(R"(DELETE FROM authorships WHERE account_id = $1
                        RETURNING board_id, thread_id, post_id)",
                                       {author});
  accounts::rewrite_rows(tx, {author});
  std::vector<PostKey> keys = db::map(rows, to_key);
  std::sort(keys.rbegin(), keys.rend());
  return keys;
}

void unlink_older_than(db::Tx& tx, Time time) {
  const db::Rows authors = tx.exec(
      R"(WITH gone AS (DELETE FROM authorships WHERE created_at < $1 RETURNING account_id)
         SELECT DISTINCT account_id FROM gone)",
      {time});
  accounts::rewrite_rows(tx, db::column<AccountId>(authors, "account_id"));
}

}  // namespace breakroom::posts
