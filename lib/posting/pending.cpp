#include "lib/posting/pending.h"

#include "lib/accounts/sanctions.h"
#include "lib/crypto/random.h"
#include "lib/media/rows.h"
#include "lib/posting/retention.h"
#include "lib/refusal/refusal.h"

namespace breakroom::posting {
namespace {

constexpr int kMaxPending = 50;
constexpr const char* kAwaitsReview = "held AND failure IS NULL AND due_at <= now()";

std::vector<Pending> list(db::Tx& tx, const std::string& rest, db::Params params) {
  std::vector<Pending> posts;
  for (const db::Row& row : tx.exec(
           R"(SELECT board_id, thread_id, title, source, sage, badge, by_opener, by_staff,
                     account_id, form_hash, client_key_id, client_sealed, held, id,
                     (SELECT name FROM boards WHERE id = board_id), due_at, failure
              FROM pending_posts WHERE )" +
               rest,
           params)) {
    Pending& post =
        posts.emplace_back(Pending{.board_id = row.integer(0),
                                   .content = {row.text(2), row.text(3), row.boolean(4),
                                               row.text(5), row.boolean(6), row.boolean(7)},
                                   .author = {row.bigint(8), row.text(9)},
                                   .held = row.boolean(12),
                                   .id = row.bigint(13),
                                   .board = row.text(14),
                                   .due = row.minute(15),
                                   .failure = row.text(16)});
    if (!row.is_null(1)) post.thread = row.integer(1);
    if (!row.is_null(10)) post.client = {row.integer(10), row.text(11)};
    for (const db::Row& option :
         tx.exec("SELECT unnest(poll) FROM pending_posts WHERE id = $1", {post.id})) {
      post.content.poll.push_back(option.text(0));
    }
    for (const db::Row& file : tx.exec(std::string("SELECT ") + media::kFileColumns +
                                           " FROM files f WHERE pending_id = $1 ORDER BY position",
                                       {post.id})) {
      post.files.push_back(media::to_file(file));
    }
  }
  return posts;
}

void publish_pending(const Config& config, db::Tx& tx, const Pending& post) {
  accounts::require_unbanned(tx, {.id = post.author.account_id}, post.board_id);
  const PostKey key = boards::publish(tx, boards::require_board(tx, post.board_id), post.thread,
                                      post.content, post.author);
  keep_client(config, tx, key, post.client);
  tx.exec("UPDATE files SET pending_id = NULL, thread_id = $2, post_id = $3 WHERE pending_id = $1",
          {post.id, key.thread, key.post});
  tx.exec("DELETE FROM pending_posts WHERE id = $1", {post.id});
}

// A board that is read-only, or a thread that reports have hidden, will be back.
bool put_off(db::Tx& tx, std::int64_t id) {
  return tx
      .find(R"(UPDATE pending_posts w SET due_at = now() + make_interval(secs => $2)
               WHERE id = $1 AND ((SELECT read_only FROM boards WHERE id = w.board_id) OR
                 (SELECT hidden = 'reported' FROM posts
                  WHERE board_id = w.board_id AND thread_id = w.thread_id AND id = 1))
               RETURNING id)",
            {id, 300 + crypto::random_below(600)})
      .has_value();
}

}  // namespace

std::int64_t add_pending(db::Tx& tx, const Pending& pending, std::int64_t window) {
  const boards::Content& content = pending.content;
  const db::Row waiting =
      tx.one("SELECT count(*) FROM pending_posts WHERE account_id = $1 AND failure IS NULL",
             {pending.author.account_id});
  if (waiting.integer(0) >= kMaxPending) {
    throw Refusal(Refusal::Kind::kTooOften, "too_many_pending", {{"limit", kMaxPending}});
  }
  // Never within the first minute, which would be no delay at all.
  const std::int64_t delay = window > 60 ? 60 + crypto::random_below(window - 60) : 0;
  const std::int64_t id = crypto::random_id();
  tx.exec(
      R"(INSERT INTO pending_posts (id, account_id, board_id, thread_id, title, source, sage,
                                    badge, by_opener, by_staff, form_hash, client_key_id,
                                    client_sealed, due_at, held, poll)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13,
                 now() + make_interval(secs => $14), $15, $16))",
      {id, pending.author.account_id, pending.board_id, pending.thread, content.title,
       content.source, content.sage, content.badge, content.by_opener, content.by_staff,
       pending.author.form_hash,
       pending.client ? std::optional(pending.client->key_id) : std::nullopt,
       pending.client ? std::optional(pending.client->hex) : std::nullopt, delay, pending.held,
       content.poll});
  return id;
}

std::optional<Pending> lock_pending(db::Tx& tx, std::int64_t id) {
  auto posts = list(tx, "id = $1 FOR UPDATE", {id});
  return posts.empty() ? std::nullopt : std::optional(std::move(posts.front()));
}

std::vector<Pending> pending_of(db::Tx& tx, std::int64_t account_id) {
  return list(tx, "account_id = $1 ORDER BY due_at DESC", {account_id});
}

std::vector<Pending> held_on(db::Tx& tx, const std::vector<int>& board_ids) {
  return list(tx, std::string(kAwaitsReview) + " AND board_id = ANY ($1) ORDER BY due_at LIMIT 100",
              {board_ids});
}

bool awaits_review(db::Tx& tx, std::int64_t id) {
  return tx.find(std::string("SELECT FROM pending_posts WHERE id = $1 AND ") + kAwaitsReview, {id})
      .has_value();
}

void release_pending(db::Tx& tx, std::int64_t id) {
  tx.exec("UPDATE pending_posts SET held = false WHERE id = $1", {id});
}

void fail_pending(db::Tx& tx, std::int64_t id, const std::string& code) {
  tx.exec(R"(UPDATE pending_posts
             SET failure = $2, due_at = now(), client_key_id = NULL, client_sealed = NULL
             WHERE id = $1)",
          {id, code});
  tx.exec("DELETE FROM files WHERE pending_id = $1", {id});
}

void withdraw_pending(db::Tx& tx, std::int64_t account_id, std::int64_t id) {
  if (!tx.find("DELETE FROM pending_posts WHERE id = $1 AND account_id = $2 RETURNING id",
               {id, account_id})) {
    throw Refusal(Refusal::Kind::kConflict, "no_longer_pending");
  }
}

int publish_due(const Config& config, db::Connection& connection) {
  const db::Rows due = db::Tx(connection, db::Tx::Mode::kAutocommit).exec(R"(
      SELECT id FROM pending_posts WHERE due_at <= now() AND failure IS NULL AND NOT held
      ORDER BY due_at LIMIT 100)");
  int count = 0;
  for (const db::Row& row : due) {
    try {
      db::Tx tx(connection);
      const auto post = lock_pending(tx, row.bigint(0));
      if (!post || !post->failure.empty()) continue;
      publish_pending(config, tx, *post);
      tx.commit();
      ++count;
    } catch (const Refusal& refusal) {
      db::Tx tx(connection);
      if (!put_off(tx, row.bigint(0))) fail_pending(tx, row.bigint(0), refusal.code());
      tx.commit();
    }
  }
  return count;
}

}  // namespace breakroom::posting
