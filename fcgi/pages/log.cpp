// The logs of staff's acts, and the count of disclosures.
#include "lib/staff/log.h"

#include "fcgi/handlers.h"
#include "fcgi/view/posts.h"
#include "lib/accounts/invites.h"
#include "lib/retention/retention.h"

namespace breakroom::web {
namespace {

void fill_log(Visit& visit, Page& page, const std::vector<staff::LogEntry>& entries) {
  for (const staff::LogEntry& entry : entries) {
    const View row = page.add("ENTRIES");
    row.set_time("TIME", entry.time)
        .set("ACT", visit.phrases().look_up("act." + entry.act))
        .set_if_any("ACTOR", entry.actor);
    row.set_if_any("DETAIL", entry.detail)
        .set("ON_BOARD", entry.board.value_or(""))
        .show("WHOLE_BOARD", entry.board && !entry.post);
    if (!entry.post || !entry.board) continue;  // Its board may have been removed.
    row.set_if_any("LINK", post_path(entry.board.value(), entry.post->thread, entry.post->post))
        .set("QUOTE", entry.post->thread.str() + "#" + entry.post->post.str());
  }
  const int number = visit.page_number();
  page.show("EMPTY", entries.empty());
  page.paginate(std::string(visit.request.path()), number,
                number + (entries.size() == staff::kLogPage));
}

}  // namespace

Reply show_board_log(Visit& visit, const Viewer& /*viewer*/, const Board& board) {
  Page page(visit, "log.html", visit.say("title.log"));
  fill_board(page, board);
  db::Tx tx(visit.worker.db, db::Tx::Mode::kAutocommit);
  fill_log(visit, page, staff::read_board_log(tx, board.id, visit.page_number()));
  if (board.audience.domains.empty() || visit.page_number() > 1) return page.reply();
  // By the day, and apart from the acts, whose order would give the time away.
  for (const auto& invites :
       accounts::list_invite_days(visit.context(), tx, board.audience.domains)) {
    page.show("HAS_INVITES")
        .add("INVITE_DAYS")
        .set("DAY", to_string(invites.day))
        .set("TEXT", visit.say(invites.by_members ? PhraseKey("log.invited_by_members")
                                                  : PhraseKey("log.invited_by_admins"),
                               {{"count", invites.people}}));
  }
  return page.reply();
}

Reply show_whole_log(Visit& visit) {
  Page page(visit, "staff/history.html", visit.say("title.history"));
  page.show("IS_ADMIN").show("AT_history");
  db::Tx tx(visit.worker.db, db::Tx::Mode::kAutocommit);
  fill_log(visit, page, staff::read_whole_log(tx, visit.page_number()));
  return page.reply();
}

Reply show_transparency(Visit& visit) {
  Page page(visit, "transparency.html", visit.say("title.transparency"));
  db::Tx tx(visit.worker.db, db::Tx::Mode::kAutocommit);
  std::int64_t total = 0;
  for (const retention::DisclosureCount& count : retention::count_disclosures(tx)) {
    page.add("YEARS").set("YEAR", count.year).set("CASES", count.cases);
    total += count.cases;
  }
  page.set("TOTAL", total);
  return page.reply();
}

}  // namespace breakroom::web
