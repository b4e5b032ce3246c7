#include "lib/site/counters.h"

#include "lib/forum/boards/boards.h"
#include "lib/forum/posts/threads.h"

namespace breakroom::counters {
namespace {

std::int64_t value_of(const Counters& counters, const std::string& sequence) {
  const auto found = counters.sequences.find(sequence);
  return found == counters.sequences.end() ? 0 : found->second;
}

}  // namespace

void Counters::include(const PostId& post) {
  const auto raise = [](int& last, int used) { last = std::max(last, used); };
  const std::int64_t first_address = post.thread.value();
  raise(last_threads[BoardId(static_cast<int>(first_address >> 32))],
        static_cast<int>(first_address & 0xffffffff));
  raise(last_posts[post.thread], post.number.value());
}

std::int64_t Counters::last_board() const {
  return value_of(*this, "boards_id_seq");
}

std::int64_t Counters::last_serial() const {
  return value_of(*this, "bumps");
}

Counters read(ReadTx& tx) {
  Counters found;
  for (const db::Row& row : tx.exec(R"(SELECT sequencename, last_value FROM pg_sequences
                                       WHERE schemaname = 'public' AND last_value IS NOT NULL)"))
    found.sequences[row.text("sequencename")] = row.bigint("last_value");
  // A board that was removed is still known by the threads that left it.
  for (const db::Row& row : tx.exec(R"(SELECT id, max(last_thread) FROM (
        SELECT id, last_thread FROM boards UNION ALL SELECT board_id, number FROM moved_threads) b
        GROUP BY id)"))
    found.last_threads[row.get<BoardId>("id")] = row.integer("max");
  for (const db::Row& row : tx.exec("SELECT id, last_post FROM threads"))
    found.last_posts[row.get<ThreadId>("id")] = row.integer("last_post");
  return found;
}

void advance(WriteTx& tx, const Counters& to) {
  for (const auto& [name, last] : to.sequences) {
    tx.exec(R"(SELECT setval(format('%I.%I', schemaname, sequencename), $2) FROM pg_sequences
               WHERE schemaname = 'public' AND sequencename = $1 AND coalesce(last_value, 0) < $2)",
            {name, last});
  }
  for (const auto& [board, last] : to.last_threads) boards::skip_thread_numbers(tx, board, last);
  posts::skip_post_numbers(tx, to.last_posts);
}

}  // namespace breakroom::counters
