#include "lib/forum/posts/pending.h"

#include "lib/forum/media/rows.h"
#include "lib/forum/media/sync.h"
#include "lib/forum/posts/moves.h"
#include "lib/forum/posts/poster_ids.h"
#include "lib/store/crypto/random.h"
#include "lib/store/tags.h"

namespace breakroom::posts {
namespace {

constexpr int kMaxPending = 50;
constexpr const char* kRejected = "rejected";

PendingPost to_pending(const db::Row& row) {
  const ThreadAddress written_at{row.get<BoardId>("first_board_id"), row.text("first_board"),
                                 row.get<ThreadNumber>("first_number")};
  return {.id = row.get<PendingId>("id"),
          .post = {.board = row.get<BoardId>("board_id"),
                   .thread = row.maybe<ThreadId>("thread_id"),
                   .content = {row.text("title"),
                               requote(row.text("source"), written_at, to_address(row)),
                               row.boolean("sage"),
                               row.text("badge"),
                               row.boolean("by_opener"),
                               row.boolean("by_staff"),
                               {},
                               row.boolean("asks_number")},
                   .edited = row.maybe<PostNumber>("edited_post"),
                   .poster_id = row.maybe<std::string>("poster_id")},
          .address = to_address(row),
          .due = row.minute("due_at"),
          .is_due = row.boolean("is_due"),
          .held = row.boolean("held"),
          .client = row.maybe<std::string>("client"),
          .author = tags::to_optional_tag(row),
          .failure = row.maybe<std::string>("failure")};
}

// Each post with the board that its thread is on now. $1 is the time.
const std::string kPendingRows = R"((
        SELECT p.id, p.thread_id, p.title, source, sage, badge, by_opener, by_staff, asks_number,
          client, nonce, tag, held, due_at, due_at <= $1 AS is_due,
          failure, edited_post, poster_id, p.board_id AS first_board_id, b.name AS first_board,
          coalesce(p.thread_number, 0) AS first_number, coalesce(a.board_id, b.id) AS board_id,
          coalesce(a.board, b.name) AS board, coalesce(a.thread_number, p.thread_number, 0) AS thread_number
        FROM pending_posts p JOIN boards b ON b.id = p.board_id
        LEFT JOIN thread_addresses a USING (thread_id) LEFT JOIN authorships ON pending_id = p.id) p)";

// $2 is the boards.
const std::string kAwaitsReview =
    "due_at <= $1 AND held AND failure IS NULL AND board_id = ANY ($2)";

std::vector<PendingPost> list_pending(ReadTx& tx, const std::string& condition, db::Params params) {
  auto posts =
      db::map(tx.exec("SELECT * FROM " + kPendingRows + " WHERE " + condition, params), to_pending);
  for (PendingPost& pending : posts) {
    pending.post.content.poll = db::column<std::string>(
        tx.exec("SELECT unnest(poll) AS option FROM pending_posts WHERE id = $1", {pending.id}),
        "option");
  }
  return posts;
}

db::Rows rows_of(ReadTx& tx, const crypto::AuthorKey& key) {
  return tags::made_by(
      key,
      tx.exec(
          "SELECT id, failure, nonce, tag FROM pending_posts JOIN authorships ON pending_id = id"));
}

}  // namespace

void require_room_to_wait(ReadTx& tx, const crypto::AuthorKey& key) {
  const auto waits = [](const db::Row& row) { return row.is_null("failure"); };
  if (std::ranges::count_if(rows_of(tx, key), waits) >= kMaxPending)
    throw Refusal(Code::kTooManyPending, {{"limit", kMaxPending}});
}

PendingId add_pending(WriteTx& tx, const NewPost& post, const Waiting& waiting) {
  const PendingId id(crypto::random_id());
  const Content& content = post.content;
  const auto poster_id = post.poster_id == "" && post.thread && !content.by_staff
                             ? new_poster_id(tx, *post.thread)
                             : post.poster_id;
  tx.exec(R"(INSERT INTO pending_posts (id, board_id, thread_id, title, source, sage, badge,
               by_opener, by_staff, poll, client, due_at, held, upload_hashes, asks_number,
               edited_post, poster_id, thread_number)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17,
               (SELECT number FROM threads WHERE id = $3)))",
          {id, post.board, post.thread, content.title, content.source, content.sage, content.badge,
           content.by_opener, content.by_staff, content.poll, waiting.client, waiting.due,
           waiting.held, waiting.upload_hashes, content.asks_number, post.edited, poster_id});
  return id;
}

std::optional<PendingPost> find_pending(ReadTx& tx, PendingId id) {
  auto posts = list_pending(tx, "id = $2", {tx.clock.now(), id});
  return posts.empty() ? std::nullopt : std::optional(std::move(posts.front()));
}

std::optional<LockedPending> LockedPending::lock(WriteTx& tx, PendingId id) {
  tx.exec("SELECT FROM pending_posts WHERE id = $1 FOR UPDATE", {id});
  auto found = find_pending(tx, id);
  return found ? std::optional(LockedPending(std::move(*found))) : std::nullopt;
}

std::vector<std::string> upload_hashes_of(ReadTx& tx, PendingId id) {
  return db::column<std::string>(
      tx.exec("SELECT unnest(upload_hashes) AS hash FROM pending_posts WHERE id = $1", {id}),
      "hash");
}

std::vector<PendingPost> pending_of(ReadTx& tx, const crypto::AuthorKey& key) {
  return list_pending(tx, "id = ANY ($2) ORDER BY due_at DESC",
                      {tx.clock.now(), db::column<PendingId>(rows_of(tx, key), "id")});
}

std::vector<PendingPost> read_pending(ReadTx& tx, const std::vector<PendingId>& ids) {
  return list_pending(tx, "id = ANY ($2) ORDER BY due_at, id", {tx.clock.now(), ids});
}

std::vector<PendingId> awaiting_review(ReadTx& tx, const std::vector<BoardId>& boards) {
  return db::column<PendingId>(
      tx.exec("SELECT id FROM " + kPendingRows + " WHERE " + kAwaitsReview + " ORDER BY due_at, id",
              {tx.clock.now(), boards}),
      "id");
}

std::map<BoardId, std::int64_t> count_awaiting_review(ReadTx& tx,
                                                      const std::vector<BoardId>& boards) {
  std::map<BoardId, std::int64_t> counts;
  for (const db::Row& row : tx.exec("SELECT board_id, count(*) FROM " + kPendingRows + " WHERE " +
                                        kAwaitsReview + " GROUP BY 1",
                                    {tx.clock.now(), boards}))
    counts[row.get<BoardId>("board_id")] = row.bigint("count");
  return counts;
}

std::vector<PendingId> awaiting_publishing(ReadTx& tx) {
  return db::column<PendingId>(tx.exec(R"(SELECT id FROM pending_posts
                                          WHERE due_at <= $1 AND NOT held AND failure IS NULL
                                          ORDER BY due_at)",
                                       {tx.clock.now()}),
                               "id");
}

std::vector<PendingId> all_pending_ids(ReadTx& tx) {
  return db::column<PendingId>(tx.exec("SELECT id FROM pending_posts"), "id");
}

std::vector<ErasedLink> unlink_pending(WriteTx& tx, const LockedPending& pending) {
  tx.exec(R"(UPDATE pending_posts SET by_staff = false, poster_id = left(poster_id, 0)
             WHERE id = $1 AND (by_staff OR poster_id <> ''))",
          {pending.id});
  return unlink(tx, std::vector{pending.id});
}

void hold_staff_posts(WriteTx& tx, std::optional<BoardId> board) {
  tx.exec(R"(UPDATE pending_posts SET held = true
             WHERE by_staff AND NOT held AND coalesce($1 IN (board_id, board_of(thread_id)) OR $1::int IS NULL, false))",
          {board});
}

void hold(WriteTx& tx, const LockedPending& pending) {
  tx.exec("UPDATE pending_posts SET held = true WHERE id = $1 AND NOT held", {pending.id});
}

void rewrite_pending(WriteTx& tx, const LockedPending& pending, const Content& content, bool held) {
  tx.exec(R"(UPDATE pending_posts SET title = $2, source = $3, held = $4, board_id = $5,
               thread_number = nullif($6, 0) WHERE id = $1)",
          {pending.id, content.title, content.source, held, pending.address.board_id,
           pending.address.thread});
  media::set_board_of(tx, pending.id, pending.address.board_id);
}

void follow_moved_threads(WriteTx& tx, BoardId board) {
  for (const db::Row& row :
       tx.exec("SELECT id FROM pending_posts WHERE board_id = $1 AND board_of(thread_id) <> $1",
               {board})) {
    if (const auto pending = LockedPending::lock(tx, row.get<PendingId>("id")))
      rewrite_pending(tx, *pending, pending->post.content, pending->held);
  }
}

void remove_edits_of(WriteTx& tx, const PostId& post) {
  tx.exec("DELETE FROM pending_posts WHERE (thread_id, edited_post) = ($1, $2)",
          {post.thread, post.number});
}

void postpone(WriteTx& tx, const LockedPending& pending, Time due) {
  tx.exec("UPDATE pending_posts SET due_at = $2 WHERE id = $1", {pending.id, due});
}

void mark_failed(WriteTx& tx, const LockedPending& pending, std::optional<Code> refusal) {
  media::remove_files_of(tx, pending.id);
  if (!pending.author) return remove_pending(tx, pending.id);
  tx.exec(R"(UPDATE pending_posts SET failure = $2, held = true, due_at = $3, client = NULL,
               poster_id = NULL, upload_hashes = '{}'
             WHERE id = $1)",
          {pending.id, refusal ? name_of(*refusal) : kRejected, tx.clock.minute()});
}

void remove_pending(WriteTx& tx, PendingId id) {
  tx.exec("DELETE FROM pending_posts WHERE id = $1", {id});
  unlink(tx, std::vector{id});
  media::sync_after_commit(tx);
}

std::vector<PendingId> expired_pending(ReadTx& tx) {
  return db::column<PendingId>(
      tx.exec("SELECT id FROM pending_posts WHERE due_at < $1", {tx.clock.now() - Days(30)}), "id");
}

}  // namespace breakroom::posts
