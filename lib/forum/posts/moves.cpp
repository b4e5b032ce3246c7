#include "lib/forum/posts/moves.h"

#include <map>

#include "lib/forum/boards/boards.h"
#include "lib/store/links.h"

namespace breakroom::posts {

PostRef follow(db::Tx& tx, const PostRef& ref) {
  const auto row = tx.find("SELECT * FROM locate_thread($1, $2)", {ref.board.str(), ref.thread});
  if (!row) return ref;
  return {BoardName::parse(row->text("board")), row->get<ThreadNumber>("thread_id"), ref.post};
}

bool has_moved(db::Tx& tx, const ThreadId& from) {
  return tx.any("SELECT FROM moved_threads WHERE board_id = $1 AND thread_id = $2",
                {from.board, from.thread});
}

std::vector<ThreadId> former_keys(db::Tx& tx, const ThreadId& thread) {
  return db::map(
      tx.exec("SELECT * FROM moved_threads WHERE new_board_id = $1 AND new_thread_id = $2",
              {thread.board, thread.thread}),
      to_thread_key);
}

ThreadId move_thread(const Context& context, db::Tx& tx, const ThreadId& from, BoardId board) {
  const ThreadId to{board, boards::take_thread_id(tx, board)};
  const auto with_keys = [&](const char* sql) {
    return tx.exec(sql, {from.board, from.thread, to.board, to.thread});
  };
  const db::Rows moved = with_keys(
      "UPDATE threads SET board_id = $3, id = $4 WHERE board_id = $1 AND id = $2 RETURNING "
      "last_post");
  with_keys(R"(UPDATE backlinks SET target_board_id = $3, target_thread_id = $4
               WHERE target_board_id = $1 AND target_thread_id = $2)");
  with_keys(R"(UPDATE moved_threads SET new_board_id = $3, new_thread_id = $4
               WHERE new_board_id = $1 AND new_thread_id = $2)");
  with_keys("INSERT INTO moved_threads VALUES ($1, $2, $3, $4)");

  // Each number, since a link can outlast its post.
  std::map<std::string, std::string> subjects;
  for (int post = moved.at(0).integer("last_post"); post > 0; --post) {
    subjects.emplace(to_subject({from.board, from.thread, PostNumber(post)}),
                     to_subject({to.board, to.thread, PostNumber(post)}));
  }
  // An erasure turns the first kind into the others, so they come after it.
  using enum links::Kind;
  for (const links::Kind kind : {kAuthorship, kKeptAuthorship, kWithdrawal})
    links::change_subjects(context, tx, kind, subjects);
  return to;
}

std::vector<QuotingPost> posts_quoting_threads(db::Tx& tx, const ThreadId& thread) {
  return db::map(tx.exec(R"(SELECT id, source FROM posts
                            WHERE board_id = $1 AND thread_id = $2 AND source ~ '>>\d+#\d')",
                         {thread.board, thread.thread}),
                 [](const db::Row& row) {
                   return QuotingPost{row.get<PostNumber>("id"), row.text("source")};
                 });
}

}  // namespace breakroom::posts
