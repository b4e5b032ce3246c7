// The logs of staff's acts, and the count of disclosures.
#include "lib/moderation/log.h"

#include "fcgi/handlers.h"
#include "fcgi/view/posts.h"
#include "lib/posting/retention.h"

namespace breakroom::web {
namespace {

void fill_log(Visit& visit, Page& page, const std::vector<moderation::LogEntry>& entries) {
  for (const moderation::LogEntry& entry : entries) {
    const View row = page.add("ENTRIES");
    row.set_time("TIME", entry.time)
        .set("ACT", visit.say("act." + entry.act))
        .offer("ACTOR", entry.actor);
    row.offer("DETAIL", entry.detail)
        .set("ON_BOARD", entry.board)
        .show("WHOLE_BOARD", !entry.board.empty() && entry.post == 0);
    if (entry.post == 0) continue;
    row.offer("LINK", post_path(entry.board, entry.thread, entry.post));
    row.set("QUOTE", std::to_string(entry.thread) + "#" + std::to_string(entry.post));
  }
  const int number = visit.page_number();
  page.show("EMPTY", entries.empty());
  page.paginate(std::string(visit.request.path()), number,
                number + (entries.size() == moderation::kLogPage));
}

}  // namespace

Reply show_board_log(Visit& visit) {
  Page page(visit, "log.html", visit.say("title.log"));
  fill_board(page, visit.board());
  db::Tx tx(visit.worker.db, db::Tx::Mode::kAutocommit);
  fill_log(visit, page, moderation::read_board_log(tx, visit.board().id, visit.page_number()));
  return page.reply();
}

Reply show_whole_log(Visit& visit) {
  Page page(visit, "staff/history.html", visit.say("title.history"));
  page.show("IS_ADMIN");
  db::Tx tx(visit.worker.db, db::Tx::Mode::kAutocommit);
  fill_log(visit, page, moderation::read_whole_log(tx, visit.page_number()));
  return page.reply();
}

Reply show_transparency(Visit& visit) {
  Page page(visit, "transparency.html", visit.say("title.transparency"));
  db::Tx tx(visit.worker.db, db::Tx::Mode::kAutocommit);
  std::int64_t total = 0;
  for (const posting::DisclosureCount& count : posting::count_disclosures(tx)) {
    page.add("YEARS").set("YEAR", count.year).set("CASES", count.cases);
    total += count.cases;
  }
  page.set("TOTAL", total);
  return page.reply();
}

}  // namespace breakroom::web
