#include "fcgi/cache.h"
#include "fcgi/handlers.h"
#include "fcgi/view/posts.h"

namespace breakroom::web {
namespace {

void fill_overview(Visit& visit, const Page& page, db::Tx& tx, const boards::Directory& directory,
                   const boards::Reader& reader) {
  const std::vector<int> ids = directory.ids_for(reader);
  for (const auto& [name, board] : directory.boards) {
    if (board.admits(reader)) fill_board(page.add("BOARDS"), board);
  }
  for (const boards::Summary& thread : boards::read_active_threads(tx, ids, 20))
    fill_summary(visit, page.add("THREADS"), thread);
  page.show("NO_BOARDS", ids.empty());
}

}  // namespace

Reply show_front_page(Visit& visit) {
  return cached_site_page(visit, [&](db::Tx& tx) {
    Page page(visit, "front.html", "");
    for (const TextSection& section : visit.preferences.language.site_texts.at("welcome")) {
      page.add("SECTIONS").offer("HEADING", section.heading).set("HTML", section.html);
    }
    fill_overview(visit, page, tx, visit.directory(), {});
    page.show("HAS_MORE");
    page.describe(visit.say("nav.tagline"));
    return Drawn{page.reply()};
  });
}

Reply show_own_boards(Visit& visit) {
  const boards::Directory& directory = visit.directory();
  Page page(visit, "boards.html", visit.say("title.own_boards"));
  db::Tx tx(visit.worker.db, db::Tx::Mode::kSnapshot);
  fill_overview(visit, page, tx, directory, visit.reader());
  page.show("IS_STAFF", moderation::find_staff(tx, visit.account().id).has_value());
  return page.reply();
}

}  // namespace breakroom::web
