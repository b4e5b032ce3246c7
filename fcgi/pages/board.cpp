#include "fcgi/cache.h"
#include "fcgi/handlers.h"
#include "fcgi/view/posts.h"

namespace breakroom::web {
namespace {

std::string path_of(const boards::Board& board) {
  return "/" + board.name + "/";
}

void fill_threads(const Visit& visit, const Page& page, const boards::BoardPage& read) {
  for (const boards::Thread& thread : read.threads)
    fill_thread(visit, page.add("THREADS").show("NAMES_BOARD", visit.path.board.empty()), thread,
                Place::kList);
  page.show("EMPTY", read.threads.empty());
}

void offer_feed_and_preview(const Page& page, const boards::Board& board) {
  if (!board.is_public) return;
  page.offer("FEED", path_of(board) + "feed.atom");
  page.describe(board.settings.title);
}

}  // namespace

Reply show_board(Visit& visit) {
  const boards::Board& board = visit.board();
  return cached_board_page(visit, [&](db::Tx& tx) {
    const boards::BoardPage read = boards::read_board_page(tx, board, visit.page_number());
    Page page(visit, "board.html", path_of(board) + " " + board.settings.title);
    fill_board(page, board);
    fill_threads(visit, page, read);
    page.paginate(path_of(board), visit.page_number(), read.pages);
    page.set("ACTION", path_of(board)).show("NEW_THREAD").show("OPEN", !board.settings.read_only);
    offer_feed_and_preview(page, board);
    return Drawn{page.reply(), read.modified};
  });
}

Reply show_catalog(Visit& visit) {
  const boards::Board& board = visit.board();
  return cached_board_page(visit, [&](db::Tx& tx) {
    const boards::Catalog read = boards::read_catalog(tx, board, visit.page_number());
    Page page(visit, "catalog.html", path_of(board) + " " + visit.say("title.catalog"));
    fill_board(page, board);
    for (const boards::Summary& thread : read.threads)
      fill_summary(visit, page.add("THREADS"), thread);
    page.show("EMPTY", read.threads.empty());
    page.paginate(path_of(board) + "catalog", visit.page_number(), read.pages);
    offer_feed_and_preview(page, board);
    return Drawn{page.reply(), read.modified};
  });
}

Reply show_all_boards(Visit& visit) {
  return cached_site_page(visit, [&](db::Tx& tx) {
    const boards::BoardPage read =
        boards::read_all_boards_page(tx, visit.directory().ids_for({}), visit.page_number());
    Page page(visit, "all.html", visit.say("title.all"));
    fill_threads(visit, page, read);
    page.paginate("/all", visit.page_number(), read.pages);
    return Drawn{page.reply()};
  });
}

Reply add_slash(Visit& visit) {
  return redirect(path_of(visit.board()), 301);
}

}  // namespace breakroom::web
