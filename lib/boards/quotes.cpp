#include "lib/boards/quotes.h"

#include <set>
#include <tuple>

#include "lib/boards/post_rows.h"
#include "lib/markup/markup.h"

namespace breakroom::boards {

Rendered render_source(db::Tx& tx, const Board& board, int thread, const std::string& source) {
  const auto in_full = [&](const markup::Quote& quote) {
    return std::tuple(quote.board.empty() ? board.name : quote.board,
                      quote.thread == 0 ? thread : quote.thread, quote.post);
  };
  std::vector<std::string> names;
  std::vector<int> threads;
  std::vector<int> posts;
  for (const markup::Quote& quote : markup::find_quotes(source)) {
    std::tie(names.emplace_back(), threads.emplace_back(), posts.emplace_back()) = in_full(quote);
  }

  Rendered result;
  std::set<std::tuple<std::string, int, int>> found;
  if (!names.empty()) {
    for (const db::Row& row : tx.exec(
             R"(SELECT DISTINCT b.id, q.thread, q.post, b.name
                FROM unnest($2::text[], $3::int[], $4::int[]) q (board, thread, post)
                JOIN boards b ON b.name = q.board,
                LATERAL (SELECT FROM posts p JOIN threads t ON (t.board_id, t.id) = (b.id, q.thread)
                         WHERE (p.board_id, p.thread_id, p.id) = (b.id, q.thread, q.post)
                           AND p.hidden IS NULL AND NOT t.hidden LIMIT 1) shown
                WHERE may_show(b.id, $1))",
             {board.id, names, threads, posts})) {
      result.quoted.push_back(key_of(row));
      found.emplace(row.text(3), row.integer(1), row.integer(2));
    }
  }
  result.html = markup::render(source, [&](const markup::Quote& quote) {
    const auto target = in_full(quote);
    return found.contains(target) ? std::apply(post_path, target) : "";
  });
  return result;
}

void add_backlinks(db::Tx& tx, const PostKey& from, const std::vector<PostKey>& to) {
  if (to.empty()) return;
  const KeyColumns targets(to);
  tx.exec(R"(INSERT INTO backlinks
             SELECT *, $4::int, $5::int, $6::int FROM unnest($1::int[], $2::int[], $3::int[]))",
          {targets.boards, targets.threads, targets.posts, from.board_id, from.thread, from.post});
}

}  // namespace breakroom::boards
