#include <map>

#include "lib/markup/markup.h"
#include "lib/reading/posts.h"

namespace breakroom::reading {

posts::Rendered render_source(db::Tx& tx, const Board& board, std::optional<ThreadId> thread,
                              const std::string& source) {
  // The boards that are quoted, and that this one may show.
  std::map<std::string, BoardId> boards{{board.name, board.id}};
  const auto name_in = [&](const markup::Quote& quote) {
    return quote.board.empty() ? board.name : quote.board;
  };
  const auto key_of = [&](const markup::Quote& quote) -> std::optional<PostKey> {
    const auto known = boards.find(name_in(quote));
    const auto in_thread = quote.thread ? ThreadId(*quote.thread) : thread;
    if (known == boards.end() || !in_thread) return std::nullopt;
    return PostKey{known->second, *in_thread, PostId(quote.post)};
  };

  const std::vector<markup::Quote> quotes = markup::find_quotes(source);
  std::vector<std::string> other_names;
  for (const markup::Quote& quote : quotes) {
    if (name_in(quote) != board.name) other_names.push_back(quote.board);
  }
  if (!other_names.empty()) {
    for (const db::Row& row :
         tx.exec("SELECT name, id FROM boards WHERE name = ANY ($1) AND may_show(id, $2)",
                 {other_names, board.id})) {
      boards.emplace(row.text("name"), row.get<BoardId>("id"));
    }
  }

  posts::Rendered rendered;
  for (const markup::Quote& quote : quotes) {
    if (const auto key = key_of(quote)) rendered.quoted.push_back(*key);
  }
  if (!rendered.quoted.empty()) rendered.quoted = posts::those_that_show(tx, rendered.quoted);
  rendered.html = markup::render(source, [&](const markup::Quote& quote) {
    const auto key = key_of(quote);
    const bool links = key && std::ranges::count(rendered.quoted, *key) > 0;
    return links ? post_path(name_in(quote), key->thread, key->post) : "";
  });
  return rendered;
}

}  // namespace breakroom::reading
