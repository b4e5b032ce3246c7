#include "fcgi/pages/search.h"

#include "fcgi/handlers.h"
#include "fcgi/view/page.h"
#include "lib/text/text.h"

namespace breakroom::web {
namespace {

void fill_boards(Visit& visit, const Page& page) {
  for (const auto& [name, board] : visit.directory().boards) {
    if (!board.admits(visit.reader())) continue;
    page.add("BOARDS").set("NAME", name).show("CHOSEN", name == visit.form.text("board"));
  }
}

}  // namespace

boards::Matches find_matches(Visit& visit) {
  const std::string board = visit.form.text("board");
  const std::vector<int> ids = board.empty()
                                   ? visit.directory().ids_for(visit.reader())
                                   : std::vector{visit.readable_board(BoardName::parse(board)).id};
  db::Tx tx(visit.worker.db, db::Tx::Mode::kSnapshot);
  return boards::search(tx, ids, visit.form.text("q"), visit.page_number());
}

Reply show_search_form(Visit& visit) {
  Page page(visit, "search.html", visit.say("title.search"));
  fill_boards(visit, page);
  return page.reply();
}

Reply search(Visit& visit) {
  if (text::is_blank(visit.form.text("q"))) return show_search_form(visit);
  const boards::Matches matches = find_matches(visit);
  Page page(visit, "search.html", visit.say("title.search"));
  fill_boards(visit, page);
  for (const boards::Match& match : matches.posts) {
    const View item = page.add("MATCHES");
    item.set("LINK", post_path(match.board, match.thread, match.post))
        .set("TITLE", match.title)
        .set_time("TIME", match.time);
    item.set("QUOTE", thread_path(match.board, match.thread) + "#" + std::to_string(match.post));
    bool is_marked = true;
    for (const std::string& piece : match.pieces)
      item.add("PIECES").set("TEXT", piece).show("MARKED", is_marked = !is_marked);
  }
  if (matches.next_page) page.offer("MORE", std::to_string(*matches.next_page));
  page.show("NOTHING", matches.posts.empty());
  return page.reply();
}

}  // namespace breakroom::web
