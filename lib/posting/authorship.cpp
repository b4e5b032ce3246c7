#include "lib/posting/authorship.h"

#include "lib/boards/reading.h"
#include "lib/boards/removal.h"
#include "lib/posting/retention.h"
#include "lib/refusal/refusal.h"

namespace breakroom::posting {
namespace {

// PostgreSQL stamps an account's row with the transactions of its first and last post, which their
// posts' rows have too. A new version of the row has neither.
constexpr const char* kRenewAccounts = "UPDATE accounts SET has_posted = has_posted WHERE id IN ";

// Erases one of the account's links, or all of them, and returns their posts, last first.
std::vector<PostKey> unlink(const Config& config, db::Tx& tx, std::int64_t account_id,
                            const PostKey& only = {}) {
  auto keys = boards::keys_of(tx.exec(
      R"(WITH gone AS (DELETE FROM authorships WHERE account_id = $1
                         AND ($2 = 0 OR (board_id, thread_id, post_id) = ($2, $3, $4))
                       RETURNING board_id, thread_id, post_id)
         SELECT * FROM gone ORDER BY 1 DESC, 2 DESC, 3 DESC)",
      {account_id, only.board_id, only.thread, only.post}));
  keep_authorships(config, tx, account_id, keys);
  tx.exec(std::string(kRenewAccounts) + "($1)", {account_id});
  return keys;
}

}  // namespace

std::optional<std::int64_t> author_of(db::Tx& tx, const PostKey& key) {
  const auto row = tx.find(
      "SELECT account_id FROM authorships WHERE board_id = $1 AND thread_id = $2 AND post_id = $3",
      {key.board_id, key.thread, key.post});
  return row ? std::optional(row->bigint(0)) : std::nullopt;
}

std::vector<OwnPost> posts_of(db::Tx& tx, std::int64_t account_id, std::optional<int> limit,
                              std::int64_t offset) {
  std::vector<OwnPost> posts;
  for (const db::Row& row : tx.exec(
           R"(SELECT p.board_id, p.thread_id, p.id, b.name, CASE WHEN p.id = 1 THEN t.title END,
                     p.source, p.created_at, p.hidden IS NOT NULL OR t.hidden
              FROM (SELECT * FROM authorships WHERE account_id = $1
                    ORDER BY created_at DESC, board_id, thread_id DESC, post_id DESC
                    LIMIT $2 OFFSET $3) a
              JOIN posts p ON (p.board_id, p.thread_id, p.id) = (a.board_id, a.thread_id, a.post_id)
              JOIN threads t ON (t.board_id, t.id) = (a.board_id, a.thread_id)
              JOIN boards b ON b.id = a.board_id
              ORDER BY a.created_at DESC, 1, 2 DESC, 3 DESC)",
           {account_id, limit, offset})) {
    posts.push_back({boards::key_of(row), row.text(3), row.text(4), row.text(5), row.minute(6),
                     row.boolean(7)});
  }
  return posts;
}

std::vector<PostKey> replies_to(db::Tx& tx, std::int64_t account_id,
                                const std::vector<int>& board_ids) {
  return boards::keys_of(tx.exec(
      R"(WITH own AS (SELECT board_id, thread_id, post_id FROM authorships WHERE account_id = $1),
         answers AS (
           SELECT l.board_id, l.thread_id, l.post_id FROM own JOIN backlinks l
             ON (l.target_board_id, l.target_thread_id, l.target_post_id) = (own.board_id, own.thread_id, own.post_id)
           UNION SELECT board_id, thread_id, p.id FROM own JOIN posts p USING (board_id, thread_id)
                 WHERE own.post_id = 1
           EXCEPT SELECT * FROM own)
         SELECT a.* FROM answers a
         JOIN posts p ON (p.board_id, p.thread_id, p.id) = (a.board_id, a.thread_id, a.post_id)
         WHERE a.board_id = ANY ($2) AND p.hidden IS NULL ORDER BY p.serial DESC LIMIT 100)",
      {account_id, board_ids}));
}

void unlink_own_post(const Config& config, db::Tx& tx, std::int64_t account_id,
                     const PostKey& key) {
  if (unlink(config, tx, account_id, key).empty()) throw not_found();
}

void delete_own_post(const Config& config, db::Tx& tx, std::int64_t account_id,
                     const PostKey& key) {
  unlink_own_post(config, tx, account_id, key);
  boards::withdraw_post(tx, key);
}

void unlink_all_posts(const Config& config, db::Tx& tx, std::int64_t account_id) {
  unlink(config, tx, account_id);
}

// Last first, so that a thread with none but its opener's posts goes whole.
void delete_all_posts(const Config& config, db::Tx& tx, std::int64_t account_id) {
  for (const PostKey& key : unlink(config, tx, account_id)) boards::withdraw_post(tx, key);
}

void expire_authorships(const Config& config, db::Tx& tx) {
  if (config.privacy.authorship_days > 0) {
    tx.exec(std::string(R"(WITH gone AS (DELETE FROM authorships
                                         WHERE created_at < now() - make_interval(days => $1)
                                         RETURNING account_id) )") +
                kRenewAccounts + "(SELECT * FROM gone)",
            {config.privacy.authorship_days});
  }
  tx.exec("DELETE FROM pending_posts WHERE due_at < now() - interval '30 days'");
  tx.exec("DELETE FROM kept_authorships WHERE expires_at < now()");
  tx.exec("DELETE FROM kept_clients WHERE expires_at < now()");
}

}  // namespace breakroom::posting
