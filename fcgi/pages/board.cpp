#include "fcgi/cache.h"
#include "fcgi/handlers.h"
#include "fcgi/view/posts.h"

namespace breakroom::web {
namespace {

std::string path_of(const Board& board) {
  return "/" + board.name + "/";
}

void fill_threads(const Visit& visit, const Page& page,
                  const reading::ListPage<reading::Thread>& read) {
  for (const reading::Thread& thread : read.threads)
    fill_thread(visit, page.add("THREADS").show("NAMES_BOARD", visit.path.board.empty()), thread,
                Place::kList);
  page.show("EMPTY", read.threads.empty());
}

}  // namespace

Reply show_board(Visit& visit, const Viewer& viewer, const Board& board) {
  return cached_board_page(visit, viewer, board, [&](db::Tx& tx) {
    const auto read = reading::read_board_page(tx, board, visit.page_number());
    Page page(visit, "board.html", path_of(board) + " " + board.settings.title);
    fill_board(page, board);
    fill_threads(visit, page, read);
    page.paginate(path_of(board), visit.page_number(), read.pages);
    page.set("ACTION", path_of(board))
        .show("NEW_THREAD")
        .show("OPEN", !board.restrictions.read_only);
    fill_feed_and_preview(page, board);
    return RenderedPage{page.reply(), read.modified};
  });
}

Reply show_archive(Visit& visit, const Viewer& viewer, const Board& board) {
  return cached_board_page(visit, viewer, board, [&](db::Tx& tx) {
    const auto read = reading::read_archive(tx, board, visit.page_number());
    Page page(visit, "archive.html", path_of(board) + " " + visit.say("title.archive"));
    fill_board(page, board);
    for (const reading::Summary& thread : read.threads)
      fill_summary(visit, page.add("THREADS").set_time("OPENED", thread.time), thread);
    page.set("TERM", visit.say("archive.term", {{"days", board.settings.archive_days}}))
        .show("EMPTY", read.threads.empty());
    page.paginate(path_of(board) + "archive", visit.page_number(), read.pages);
    return RenderedPage{page.reply(), read.modified};
  });
}

Reply show_all_boards(Visit& visit, const Viewer& viewer) {
  return cached_site_page(visit, viewer, [&](db::Tx& tx, const std::optional<Reader>& reader) {
    const auto read = reading::read_all_boards_page(
        tx, access::readable_ids(reader, viewer.directory->boards), visit.page_number());
    Page page(visit, "all.html", visit.say("title.all"));
    fill_threads(visit, page, read);
    page.paginate("/all", visit.page_number(), read.pages);
    return page.reply();
  });
}

Reply add_slash(Visit& /*visit*/, const Viewer& /*viewer*/, const Board& board) {
  return redirect(path_of(board), 301);
}

}  // namespace breakroom::web
