#include "lib/forum/posts/moves.h"

#include "lib/prose/markup/markup.h"

namespace breakroom::posts {

std::map<ThreadId, ThreadAddress> addresses_of(ReadTx& tx, const std::vector<ThreadId>& threads) {
  std::map<ThreadId, ThreadAddress> found;
  for (const db::Row& row :
       tx.exec("SELECT * FROM thread_addresses WHERE thread_id = ANY ($1)", {threads}))
    found.emplace(row.get<ThreadId>("thread_id"), to_address(row));
  return found;
}

bool was_last_address(ReadTx& tx, BoardId board, ThreadNumber number) {
  return tx.any(R"(SELECT FROM boards b, locate_thread(name, $2) l
                   WHERE id = $1 AND last_thread >= $2 AND (l.board_id, thread_number) = ($1, $2))",
                {board, number});
}

bool has_been_on(ReadTx& tx, ThreadId thread, BoardId board) {
  return tx.any(R"(SELECT WHERE first_board($1) = $2
                   UNION ALL SELECT FROM moved_threads WHERE thread_id = $1 AND board_id = $2)",
                {thread, board});
}

std::multimap<ThreadId, ThreadId> earlier_ids(ReadTx& tx) {
  std::multimap<ThreadId, ThreadId> ids;
  for (const db::Row& row : tx.exec(R"(SELECT thread_id, first_thread_id(board_id, number) AS id
                                       FROM moved_threads WHERE first_thread_id(board_id, number) <> thread_id)"))
    ids.emplace(row.get<ThreadId>("thread_id"), row.get<ThreadId>("id"));
  return ids;
}

ThreadAddress move_thread(WriteTx& tx, const LockedPost& post, const boards::LockedBoard& board) {
  tx.exec("UPDATE threads SET board_id = $2, number = $3 WHERE id = $1",
          {post.id.thread, board.id, boards::take_thread_number(tx, board.id)});
  post.note_removal(tx);
  return addresses_of(tx, {post.id.thread}).at(post.id.thread);
}

std::string requote(const std::string& source, const ThreadAddress& from, const ThreadAddress& to) {
  if (from.board_id == to.board_id && from.thread == to.thread) return source;
  return markup::respell_quotes(source, [&](markup::Quote quote) {
    if (quote.board.empty() && quote.thread == from.thread.value()) {
      quote.thread = to.thread.value();
    } else if (quote.board.empty() && quote.thread && from.board_id != to.board_id) {
      quote.board = from.board;
    }
    return quote;
  });
}

std::vector<PostId> posts_to_requote(ReadTx& tx, ThreadId thread) {
  return db::map(tx.exec(R"(SELECT thread_id, number AS post_number FROM posts
                            WHERE thread_id = $1 AND source ~ '>>\d+#\d')",
                         {thread}),
                 to_post_id);
}

}  // namespace breakroom::posts
