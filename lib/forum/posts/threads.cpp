#include "lib/forum/posts/threads.h"

namespace breakroom::posts {
namespace {

ThreadStatus to_status(const db::Row& row) {
  return {row.boolean("locked"), row.integer("post_count"), !row.is_null("archived_on")};
}

}  // namespace

std::optional<ThreadStatus> find_status(ReadTx& tx, ThreadId thread) {
  return db::map(
      tx.find("SELECT locked, post_count, archived_on FROM readable_threads WHERE id = $1",
              {thread}),
      to_status);
}

std::pair<ThreadId, ThreadNumber> open_thread(WriteTx& tx, BoardId board,
                                              const std::string& title) {
  boards::lock_thread_list(tx, board);
  const ThreadNumber number = boards::take_thread_number(tx, board);
  const db::Row row = tx.one(
      R"(INSERT INTO threads (id, board_id, number, title, feed_id)
         SELECT first_thread_id($1, $2), $1, $2, $3,
           CASE WHEN access = 'public' THEN '/' || name || '/' || $2 ELSE '/_thread/' || gen_random_uuid() END
         FROM boards WHERE id = $1 RETURNING id)",
      {board, number, title});
  return {row.get<ThreadId>("id"), number};
}

std::optional<Slot> take_slot(WriteTx& tx, ThreadId thread, bool sage, int bump_limit) {
  const auto row = tx.find(
      R"(UPDATE readable_threads SET last_post = last_post + 1, post_count = post_count + 1,
           bump = CASE WHEN $2 OR post_count >= $3 THEN bump ELSE nextval('bumps') END
         WHERE id = $1 RETURNING locked, post_count - 1 AS post_count, archived_on, last_post, bump)",
      {thread, sage, bump_limit});
  if (!row) return std::nullopt;
  Slot slot{{thread, row->get<PostNumber>("last_post")}, std::nullopt, to_status(*row)};
  if (!sage && slot.before.post_count < bump_limit) slot.bump = row->bigint("bump");
  return slot;
}

void skip_post_numbers(WriteTx& tx, const std::map<ThreadId, int>& last_posts) {
  std::vector<PostId> posts;
  posts.reserve(last_posts.size());
  for (const auto& [thread, last] : last_posts) posts.push_back({thread, PostNumber(last)});
  const PostArrays arrays(posts);
  tx.exec(
      R"(UPDATE threads SET last_post = last FROM unnest($1::bigint[], $2::int[]) l (thread, last)
             WHERE id = thread AND last_post < last)",
      {arrays.threads, arrays.numbers});
}

Marks marks_of(ReadTx& tx, ThreadId thread) {
  const db::Row row =
      tx.one("SELECT pinned, preserved, locked, original_id FROM threads WHERE id = $1", {thread});
  return {row.boolean("pinned"), row.boolean("preserved"), row.boolean("locked"),
          row.maybe<ThreadId>("original_id")};
}

void set_marks(WriteTx& tx, const LockedPost& post, const Marks& marks) {
  tx.exec(
      "UPDATE threads SET pinned = $2, preserved = $3, locked = $4, original_id = $5 WHERE id = $1",
      {post.id.thread, marks.pinned, marks.preserved, marks.locked, marks.original});
}

bool may_link(ReadTx& tx, ThreadId from, ThreadId to) {
  return from != to &&
         tx.any("SELECT FROM readable_threads WHERE id = $2 AND may_show(board_id, board_of($1))",
                {from, to});
}

std::optional<ThreadAddress> original_of(ReadTx& tx, ThreadId thread) {
  return db::map(
      tx.find(R"(SELECT o.* FROM threads t JOIN thread_addresses o ON o.thread_id = t.original_id
                            WHERE t.id = $1 AND may_show(o.board_id, t.board_id))",
              {thread}),
      to_address);
}

}  // namespace breakroom::posts
