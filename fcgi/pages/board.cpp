#include "fcgi/cache.h"
#include "fcgi/handlers.h"
#include "fcgi/view/header.h"
#include "fcgi/view/posts.h"
#include "fcgi/view/reader_style.h"

namespace breakroom::web {
namespace {

std::string path_of(const Board& board) {
  return "/" + board.name + "/";
}

void fill_threads(const Call& call, const Page& page,
                  const reading::ListPage<reading::Thread>& read) {
  std::vector<ThreadAddress> shown;
  for (const reading::Thread& thread : read.threads) {
    const View view = page.add("THREADS");
    fill_thread(call, view, thread, Setting::kPreview);
    if (call.path.board.empty()) name_board(call, view, thread.address.board);
    shown.push_back(thread.address);
  }
  link_list_style(call, page, shown);
  page.show(read.threads.empty() ? "EMPTY" : "HAS_THREADS");
}

}  // namespace

Reply show_board(Call& call, const Viewer& viewer, const Board& board) {
  return cached_board_page(call, viewer, board, [&](ReadTx& tx) {
    const auto read = reading::read_board_page(tx, board, call.page_number());
    Page page(call, "board.html", board.settings.title);
    fill_board(page, board);
    fill_threads(call, page, read);
    page.paginate(path_of(board), call.page_number(), read.pages);
    page.set("ACTION", path_of(board))
        .show("NEW_THREAD")
        .show("HAS_ARCHIVE", reading::has_archive(tx, board))
        .show("OPEN", !board.restrictions.read_only);
    fill_feed_and_preview(page, board);
    return RenderedPage{page.reply(), read.modified};
  });
}

Reply show_archive(Call& call, const Viewer& viewer, const Board& board) {
  return cached_board_page(call, viewer, board, [&](ReadTx& tx) {
    const auto read = reading::read_archive(tx, board, call.page_number());
    Page page(call, "archive.html", call.say("title.archive") + " · " + board.settings.title);
    fill_board(page, board);
    for (const reading::Summary& thread : read.threads)
      fill_summary(call, page.add("THREADS").set_time("OPENED", thread.time), thread);
    page.set("TERM", call.say("archive.term", {{"days", board.settings.archive_days}}))
        .show("EMPTY", read.threads.empty());
    page.paginate(path_of(board) + "archive", call.page_number(), read.pages);
    return RenderedPage{page.reply(), read.modified};
  });
}

Reply show_all_boards(Call& call, const Viewer& viewer) {
  return cached_site_page(call, viewer, [&](ReadTx& tx, const std::optional<Reader>& reader) {
    const auto read = reading::read_all_boards_page(
        tx, access::readable_ids(reader, viewer.directory->boards), call.page_number());
    Page page(call, "all.html", call.say("title.all"));
    fill_threads(call, page, read);
    page.paginate("/all", call.page_number(), read.pages);
    page.show("IS_END", read.pages > 1 && call.page_number() == read.pages);
    return page.reply();
  });
}

Reply add_slash(Call& /*call*/, const Viewer& /*viewer*/, const Board& board) {
  return redirect(path_of(board), 301);
}

}  // namespace breakroom::web
