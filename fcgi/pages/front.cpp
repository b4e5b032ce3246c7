#include "fcgi/account/entrance.h"
#include "fcgi/cache.h"
#include "fcgi/handlers.h"
#include "fcgi/view/posts.h"

namespace breakroom::web {
namespace {

void fill_overview(const Visit& visit, const Page& page, db::Tx& tx,
                   const std::vector<Board>& boards, const std::optional<Reader>& reader) {
  const std::vector<BoardId> ids = access::readable_ids(reader, boards);
  for (const Board& board : boards) {
    if (access::may_read(reader, board)) fill_board(page.add("BOARDS"), board);
  }
  for (const reading::Summary& thread : reading::read_active_threads(tx, ids, 20))
    fill_summary(visit, page.add("THREADS"), thread);
  page.show("NO_BOARDS", ids.empty());
}

}  // namespace

Reply show_front_page(Visit& visit, const Viewer& viewer) {
  return cached_site_page(visit, viewer, [&](db::Tx& tx) {
    Page page(visit, "front.html", "");
    for (const TextSection& section : visit.preferences.language.site_texts.at("welcome")) {
      page.add("SECTIONS").set_if_any("HEADING", section.heading).set("HTML", section.html);
    }
    fill_overview(visit, page, tx, viewer.directory->boards, std::nullopt);
    page.show("HAS_MORE");
    page.describe(visit.say("nav.tagline"));
    return page.reply();
  });
}

Reply show_own_boards(Visit& visit, const Member& member) {
  Page page(visit, "boards.html", visit.say("title.own_boards"));
  db::Tx tx(visit.worker.db, db::Tx::Mode::kSnapshot);
  fill_overview(visit, page, tx, access::list_boards(tx), member.as_reader());
  fill_account_links(page, tx, member);
  return page.reply();
}

}  // namespace breakroom::web
