#include "lib/posts/pending.h"

#include "lib/crypto/random.h"
#include "lib/sealed/sealed.h"

namespace breakroom::posts {
namespace {

constexpr int kMaxPending = 50;

PendingPost to_pending(const db::Row& row) {
  return {
      .id = row.get<PendingId>("id"),
      .post = {.board = row.get<BoardId>("board_id"),
               .thread = row.maybe<ThreadId>("thread_id"),
               .content = {row.text("title"), row.text("source"), row.boolean("sage"),
                           row.text("badge"), row.boolean("by_opener"), row.boolean("by_staff")},
               .author = row.maybe<AccountId>("account_id"),
               .form_hash = row.text("form_hash")},
      .board = row.text("board"),
      .due = row.minute("due_at"),
      .is_due = row.boolean("is_due"),
      .held = row.boolean("held"),
      .client = row.is_null("sealed") ? std::nullopt : std::optional(sealed::to_sealed(row)),
      .kept_mailbox = row.maybe<MailboxId>("kept_mailbox_id"),
      .failure = row.maybe<std::string>("failure")};
}

// $1 is the time.
std::vector<PendingPost> list_pending(db::Tx& tx, const std::string& condition, db::Params params) {
  auto posts = db::map(
      tx.exec(R"(SELECT id, board_id, thread_id, title, source, sage, badge, by_opener, by_staff,
                        account_id, form_hash, client_key_id AS key_id, client_sealed AS sealed,
                        held, due_at, due_at <= $1 AS is_due, kept_mailbox_id, failure,
                        (SELECT name FROM boards WHERE id = board_id) AS board
                 FROM pending_posts WHERE )" +
                  condition,
              params),
      to_pending);
  for (PendingPost& pending : posts) {
    pending.post.content.poll = db::column<std::string>(
        tx.exec("SELECT unnest(poll) AS option FROM pending_posts WHERE id = $1", {pending.id}),
        "option");
  }
  return posts;
}

}  // namespace

PendingId add_pending(db::Tx& tx, const NewPost& post, const Waiting& waiting) {
  const db::Row others =
      tx.one("SELECT count(*) FROM pending_posts WHERE account_id = $1 AND failure IS NULL",
             {post.author});
  if (others.integer("count") >= kMaxPending)
    throw Refusal(Code::kTooManyPending, {{"limit", kMaxPending}});
  const PendingId id(crypto::random_id());
  const Content& content = post.content;
  const auto& client = waiting.client;
  tx.exec(R"(INSERT INTO pending_posts (id, account_id, board_id, thread_id, title, source, sage,
                                        badge, by_opener, by_staff, poll, form_hash, client_key_id,
                                        client_sealed, due_at, held, upload_hashes)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17))",
          {id, post.author, post.board, post.thread, content.title, content.source, content.sage,
           content.badge, content.by_opener, content.by_staff, content.poll, post.form_hash,
           client ? std::optional(client->key_id) : std::nullopt,
           client ? std::optional(client->hex) : std::nullopt, waiting.due, waiting.held,
           waiting.upload_hashes});
  return id;
}

std::optional<PendingPost> find_pending(db::Tx& tx, PendingId id, Time now) {
  auto posts = list_pending(tx, "id = $2", {now, id});
  return posts.empty() ? std::nullopt : std::optional(std::move(posts.front()));
}

std::optional<PendingPost> lock_pending(db::Tx& tx, PendingId id, Time now) {
  tx.exec("SELECT FROM pending_posts WHERE id = $1 FOR UPDATE", {id});
  return find_pending(tx, id, now);
}

std::vector<std::string> upload_hashes_of(db::Tx& tx, PendingId id) {
  return db::column<std::string>(
      tx.exec("SELECT unnest(upload_hashes) AS hash FROM pending_posts WHERE id = $1", {id}),
      "hash");
}

std::vector<PendingPost> pending_of(db::Tx& tx, AccountId author, Time now) {
  return list_pending(tx, "account_id = $2 ORDER BY due_at DESC", {now, author});
}

std::vector<PendingPost> awaiting_review(db::Tx& tx, const std::vector<BoardId>& boards, Time now) {
  return list_pending(tx,
                      R"(due_at <= $1 AND held AND failure IS NULL AND board_id = ANY ($2)
                         ORDER BY due_at LIMIT 100)",
                      {now, boards});
}

std::vector<PendingId> awaiting_publishing(db::Tx& tx, Time now) {
  return db::column<PendingId>(tx.exec(R"(SELECT id FROM pending_posts
                                          WHERE due_at <= $1 AND NOT held AND failure IS NULL
                                          ORDER BY due_at LIMIT 100)",
                                       {now}),
                               "id");
}

void unlink_pending(db::Tx& tx, PendingId id, std::optional<MailboxId> kept_mailbox) {
  tx.exec(R"(UPDATE pending_posts
             SET account_id = NULL, form_hash = '', by_staff = false, kept_mailbox_id = $2
             WHERE id = $1)",
          {id, kept_mailbox});
}

bool pending_keeps_mailbox(db::Tx& tx, MailboxId mailbox) {
  return tx.any("SELECT FROM pending_posts WHERE kept_mailbox_id = $1 LIMIT 1", {mailbox});
}

void hold(db::Tx& tx, PendingId id) {
  tx.exec("UPDATE pending_posts SET held = true WHERE id = $1", {id});
}

void postpone(db::Tx& tx, PendingId id, Time due) {
  tx.exec("UPDATE pending_posts SET due_at = $2 WHERE id = $1", {id, due});
}

void mark_failed(db::Tx& tx, PendingId id, std::optional<Code> refusal, Time now) {
  tx.exec(R"(UPDATE pending_posts SET failure = coalesce($2, 'rejected'), due_at = $3,
               client_key_id = NULL, client_sealed = NULL, upload_hashes = '{}'
             WHERE id = $1)",
          {id, refusal, now});
  tx.exec("DELETE FROM pending_posts WHERE id = $1 AND account_id IS NULL", {id});
}

void remove_pending(db::Tx& tx, PendingId id) {
  tx.exec("DELETE FROM pending_posts WHERE id = $1", {id});
}

void expire_pending(db::Tx& tx, Time now) {
  tx.exec("DELETE FROM pending_posts WHERE due_at < $1", {now - Days(30)});
}

}  // namespace breakroom::posts
