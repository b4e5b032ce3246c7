#include "fcgi/pages/search.h"

#include "fcgi/handlers.h"
#include "fcgi/view/page.h"
#include "lib/text/text.h"

namespace breakroom::web {
namespace {

void fill_boards(const Visit& visit, const Viewer& viewer, const Page& page) {
  for (const Board& board : viewer.directory->boards) {
    if (!access::may_read(viewer.reader, board)) continue;
    page.add("BOARDS")
        .set("NAME", board.name)
        .show("CHOSEN", board.name == visit.form.text("board"));
  }
}

}  // namespace

search::Matches find_matches(const Visit& visit, const Viewer& viewer) {
  const std::string board = visit.form.text("board");
  db::Tx tx(visit.worker.db, db::Tx::Mode::kSnapshot);
  const std::vector<BoardId> ids =
      board.empty()
          ? access::readable_ids(viewer.reader, viewer.directory->boards)
          : std::vector{access::readable_board(tx, viewer.reader, BoardName::parse(board)).id};
  return search::find(tx, ids, visit.form.text("q"), visit.page_number());
}

Reply show_search_form(Visit& visit, const Viewer& viewer) {
  Page page(visit, "search.html", visit.say("title.search"));
  fill_boards(visit, viewer, page);
  return page.reply();
}

Reply show_matches(Visit& visit, const Viewer& viewer) {
  if (text::is_blank(visit.form.text("q"))) return show_search_form(visit, viewer);
  const search::Matches matches = find_matches(visit, viewer);
  Page page(visit, "search.html", visit.say("title.search"));
  fill_boards(visit, viewer, page);
  for (const search::Match& match : matches.posts) {
    const View item = page.add("MATCHES");
    item.set("LINK", post_path(match.board, match.thread, match.post))
        .set("TITLE", match.title)
        .set_time("TIME", match.time);
    item.set("QUOTE", thread_path(match.board, match.thread) + "#" + match.post.str());
    bool is_marked = true;
    for (const std::string& piece : match.pieces)
      item.add("PIECES").set("TEXT", piece).show("MARKED", is_marked = !is_marked);
  }
  if (matches.next_page) page.set_if_any("MORE", std::to_string(*matches.next_page));
  page.show("NOTHING", matches.posts.empty());
  return page.reply();
}

}  // namespace breakroom::web
