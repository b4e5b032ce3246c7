#include "fcgi/cache.h"
#include "fcgi/handlers.h"
#include "fcgi/view/header.h"
#include "fcgi/view/posts.h"
#include "fcgi/view/reader_style.h"
#include "lib/app/reading/setup.h"

namespace breakroom::web {
namespace {

void fill_thread_lines(const Call& call, const Page& page,
                       const std::vector<reading::Summary>& threads) {
  std::vector<ThreadAddress> shown;
  for (const reading::Summary& thread : threads) {
    shown.push_back(thread.address);
    const View view = page.add("THREADS");
    fill_summary(call, view, thread);
    name_board(call, view, thread.address.board);
  }
  link_lines_style(call, page, shown);
  page.show("EMPTY", threads.empty());
}

Reply overview(const Call& call, ReadTx& tx, const std::vector<Board>& boards,
               const std::optional<Reader>& reader) {
  Page page(call, "front.html", reader ? call.say("title.own_boards") : "");
  const std::vector<BoardId> ids = access::readable_ids(reader, boards);
  for (const Board& board : boards) {
    if (access::may_read(reader, board)) fill_board(page.add("BOARDS"), board);
  }
  const std::vector<reading::Summary> threads = reading::read_active_threads(tx, ids, 20);
  fill_thread_lines(call, page, threads);
  page.show(ids.empty() ? "NO_BOARDS" : "HAS_BOARDS");
  if (!reader) {
    page.fill_site_text("welcome");
    page.describe(call.say("nav.tagline"));
  } else if (call.role == Role::kStaff && reading::awaits_setup(tx, reader->account)) {
    page.show("AWAITS_SETUP");
  } else {
    page.show("HAS_NO_BOARD", ids.empty());
  }
  return page.reply();
}

}  // namespace

// It is for anyone, since on a closed site a visitor finds no board here, and just the welcome.
Reply show_front_page(Call& call) {
  const Viewer viewer = find_viewer(call);
  call.directory = viewer.directory;
  return cached_site_page(call, viewer, [&](ReadTx& tx, const std::optional<Reader>& reader) {
    return overview(call, tx, viewer.directory->boards, reader);
  });
}

Reply show_top_threads(Call& call, const Viewer& viewer) {
  return cached_site_page(call, viewer, [&](ReadTx& tx, const std::optional<Reader>& reader) {
    const Page page(call, "top.html", call.say("title.top"));
    fill_thread_lines(
        call, page,
        reading::read_top_threads(tx, access::readable_ids(reader, viewer.directory->boards)));
    return page.reply();
  });
}

Reply show_own_boards(Call& call, const Member& member) {
  return call.query(
      [&](ReadTx& tx) { return overview(call, tx, access::list_boards(tx), member.as_reader()); });
}

}  // namespace breakroom::web
