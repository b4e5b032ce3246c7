#include "lib/forum/posts/pending.h"

#include "lib/store/crypto/random.h"
#include "lib/store/links.h"

namespace breakroom::posts {
namespace {

constexpr int kMaxPending = 50;
constexpr const char* kRejected = "rejected";

// Its note is the form's hash while the post waits, and the cause once it has failed. A cause such
// as a ban would tie the post to another of its author's.
constexpr links::Kind kPending = links::Kind::kPending;

PendingPost to_pending(const db::Row& row) {
  return {.id = row.get<PendingId>("id"),
          .post = {.board = row.get<BoardId>("board_id"),
                   .thread = row.maybe<ThreadNumber>("thread_id"),
                   .content = {row.text("title"),
                               row.text("source"),
                               row.boolean("sage"),
                               row.text("badge"),
                               row.boolean("by_opener"),
                               row.boolean("by_staff"),
                               {},
                               row.boolean("asks_number")},
                   .edited = row.maybe<PostNumber>("edited_post"),
                   .has_waited = true,
                   .allows_poster_id = row.boolean("expects_poster_id")},
          .board = row.text("board"),
          .due = row.minute("due_at"),
          .is_due = row.boolean("is_due"),
          .held = row.boolean("held"),
          .client = row.is_null("sealed") ? std::nullopt : std::optional(sealed::to_sealed(row)),
          .failure = row.boolean("failed") ? std::optional<std::string>(kRejected) : std::nullopt};
}

// $1 is the time.
std::vector<PendingPost> list_pending(const Context& context, db::Tx& tx,
                                      const std::string& condition, db::Params params) {
  auto posts = db::map(
      tx.exec(R"(SELECT id, board_id, thread_id, title, source, sage, badge, by_opener, by_staff,
                        asks_number, client_key_id AS key_id, client_sealed AS sealed,
                        held, due_at, due_at <= $1 AS is_due, failed, edited_post,
                        expects_poster_id,
                        (SELECT name FROM boards WHERE id = board_id) AS board
                 FROM pending_posts WHERE )" +
                  condition,
              params),
      to_pending);
  for (PendingPost& pending : posts) {
    pending.post.content.poll = db::column<std::string>(
        tx.exec("SELECT unnest(poll) AS option FROM pending_posts WHERE id = $1", {pending.id}),
        "option");
    if (const auto link = links::find(context, tx, kPending, pending.id.str())) {
      pending.post.author = AccountId(link->list.owner);
      if (!link->note.empty())
        (pending.failure ? pending.failure : pending.post.form_hash) = link->note;
    }
  }
  return posts;
}

std::vector<std::string> ids_of(const Context& context, db::Tx& tx, AccountId author) {
  return links::subjects_of(links::read(context, tx, {{kPending, author}}));
}

}  // namespace

PendingId add_pending(const Context& context, db::Tx& tx, const NewPost& post,
                      const Waiting& waiting) {
  const AccountId author = post.author.value();
  const db::Row others =
      tx.one("SELECT count(*) FROM pending_posts WHERE id = ANY ($1) AND NOT failed",
             {ids_of(context, tx, author)});
  if (others.integer("count") >= kMaxPending)
    throw Refusal(Code::kTooManyPending, {{"limit", kMaxPending}});
  const PendingId id(crypto::random_id());
  const Content& content = post.content;
  const auto& client = waiting.client;
  tx.exec(R"(INSERT INTO pending_posts (id, board_id, thread_id, title, source, sage, badge,
                                        by_opener, by_staff, poll, client_key_id, client_sealed,
                                        due_at, held, upload_hashes, asks_number, expects_poster_id)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16,
                     (SELECT poster_ids FROM boards WHERE id = $2)))",
          {id, post.board, post.thread, content.title, content.source, content.sage, content.badge,
           content.by_opener, content.by_staff, content.poll,
           client ? std::optional(client->key_id) : std::nullopt,
           client ? std::optional(client->hex) : std::nullopt, waiting.due, waiting.held,
           waiting.upload_hashes, content.asks_number});
  if (post.edited)
    tx.exec("UPDATE pending_posts SET edited_post = $2 WHERE id = $1", {id, post.edited});
  links::add(context, tx, {kPending, author}, {id.str(), post.form_hash.value_or("")},
             post.form_hash);
  return id;
}

std::optional<PendingPost> find_pending(const Context& context, db::Tx& tx, PendingId id) {
  auto posts = list_pending(context, tx, "id = $2", {context.clock.now(), id});
  return posts.empty() ? std::nullopt : std::optional(std::move(posts.front()));
}

std::optional<PendingPost> lock_pending(const Context& context, db::Tx& tx, PendingId id) {
  tx.exec("SELECT FROM pending_posts WHERE id = $1 FOR UPDATE", {id});
  return find_pending(context, tx, id);
}

std::vector<std::string> upload_hashes_of(db::Tx& tx, PendingId id) {
  return db::column<std::string>(
      tx.exec("SELECT unnest(upload_hashes) AS hash FROM pending_posts WHERE id = $1", {id}),
      "hash");
}

std::vector<PendingPost> pending_of(const Context& context, db::Tx& tx, AccountId author) {
  return list_pending(context, tx, "id = ANY ($2) ORDER BY due_at DESC",
                      {context.clock.now(), ids_of(context, tx, author)});
}

std::vector<PendingPost> awaiting_review(const Context& context, db::Tx& tx,
                                         const std::vector<BoardId>& boards) {
  return list_pending(context, tx,
                      R"(due_at <= $1 AND held AND NOT failed AND board_id = ANY ($2)
                         ORDER BY due_at LIMIT 100)",
                      {context.clock.now(), boards});
}

std::vector<PendingPost> lock_pending_replies(const Context& context, db::Tx& tx,
                                              const ThreadId& thread) {
  return list_pending(context, tx, "board_id = $2 AND thread_id = $3 ORDER BY id FOR UPDATE",
                      {context.clock.now(), thread.board, thread.thread});
}

std::vector<PendingId> awaiting_publishing(db::Tx& tx, Time now) {
  return db::column<PendingId>(tx.exec(R"(SELECT id FROM pending_posts
                                          WHERE due_at <= $1 AND NOT held AND NOT failed
                                          ORDER BY due_at)",
                                       {now}),
                               "id");
}

std::vector<std::string> all_pending_ids(db::Tx& tx) {
  return db::column<std::string>(tx.exec("SELECT id FROM pending_posts"), "id");
}

// Other rows are left alone: those that were rewritten together would lie together.
void unlink_pending_of(const Context& context, db::Tx& tx, AccountId author) {
  tx.exec("UPDATE pending_posts SET by_staff = false WHERE id = ANY ($1) AND by_staff",
          {links::subjects_of(links::clear(context, tx, {kPending, author}))});
}

void hold(db::Tx& tx, PendingId id) {
  tx.exec("UPDATE pending_posts SET held = true WHERE id = $1 AND NOT held", {id});
}

void rewrite_pending(db::Tx& tx, PendingId id, const Content& content, bool held) {
  tx.exec("UPDATE pending_posts SET title = $2, source = $3, held = $4 WHERE id = $1",
          {id, content.title, content.source, held});
}

void remove_edits_of(db::Tx& tx, const PostId& key) {
  tx.exec("DELETE FROM pending_posts WHERE (board_id, thread_id, edited_post) = ($1, $2, $3)",
          {key.board, key.thread, key.post});
}

void move_pending(db::Tx& tx, PendingId id, const ThreadId& thread, const std::string& source) {
  tx.exec("UPDATE pending_posts SET board_id = $2, thread_id = $3, source = $4 WHERE id = $1",
          {id, thread.board, thread.thread, source});
}

void postpone(db::Tx& tx, PendingId id, Time due) {
  tx.exec("UPDATE pending_posts SET due_at = $2 WHERE id = $1", {id, due});
}

void mark_failed(const Context& context, db::Tx& tx, PendingId id, std::optional<Code> refusal) {
  auto link = links::find(context, tx, kPending, id.str());
  if (!link) return remove_pending(tx, id);
  link->note = refusal ? name_of(*refusal) : kRejected;
  links::update(context, tx, *link);
  tx.exec(R"(UPDATE pending_posts SET failed = true, due_at = $2,
               client_key_id = NULL, client_sealed = NULL, upload_hashes = '{}'
             WHERE id = $1)",
          {id, context.clock.minute()});
}

void remove_pending(db::Tx& tx, PendingId id) {
  tx.exec("DELETE FROM pending_posts WHERE id = $1", {id});
}

std::vector<PendingId> expired_pending(db::Tx& tx, Time now) {
  return db::column<PendingId>(
      tx.exec("SELECT id FROM pending_posts WHERE due_at < $1", {now - Days(30)}), "id");
}

}  // namespace breakroom::posts
