// The logs of staff's acts, and the count of disclosures.
#include "lib/moderation/staff/log.h"

#include "fcgi/handlers.h"
#include "fcgi/view/header.h"
#include "fcgi/view/list_page.h"
#include "fcgi/view/posts.h"
#include "lib/moderation/retention.h"
#include "lib/people/accounts/invites.h"

namespace breakroom::web {
namespace {

void fill_log(Call& call, Page& page, const Paged<staff::LogEntry>& entries) {
  for (const staff::LogEntry& entry : entries.rows) {
    const View row = page.add("ENTRIES");
    row.set_time("TIME", entry.time)
        .set("ACT", call.phrases().look_up("act." + entry.act))
        .set_if_any("ACTOR", entry.actor);
    name_board(call, row, entry.board.value_or(""));
    row.set_if_any("DETAIL", entry.detail).show("WHOLE_BOARD", entry.board && !entry.post);
    if (!entry.post || !entry.board) continue;  // Its board may have been removed.
    row.set_if_any("LINK", post_path(entry.board.value(), entry.thread.value(), *entry.post))
        .set("QUOTE", entry.thread->str() + "#" + entry.post->str());
  }
  page.show("EMPTY", entries.rows.empty());
  fill_paging(page, std::string(call.request.path()), entries.paging);
}

}  // namespace

Reply show_board_log(Call& call, const Viewer& /*viewer*/, const Board& board) {
  Page page(call, "log.html", call.say("title.log"));
  fill_board(page, board);
  const auto entries = call.query(staff::read_board_log, board.id, wanted_page(call));
  fill_log(call, page, entries);
  if (board.audience.domains.empty() || entries.paging.number > 1) return page.reply();
  // By the day, and apart from the acts, whose order would give the time away.
  for (const auto& invites : call.look_up(accounts::list_invite_days, board.audience.domains)) {
    page.show("HAS_INVITES")
        .add("INVITE_DAYS")
        .set("DAY", to_string(invites.day))
        .set("TEXT", call.say(invites.by_members ? PhraseKey("log.invited_by_members")
                                                 : PhraseKey("log.invited_by_admins"),
                              {{"count", invites.people}}));
  }
  return page.reply();
}

Reply show_whole_log(Call& call) {
  Page page(call, "staff/history.html", call.say("title.history"));
  page.show("IS_ADMIN").show("AT_history");
  fill_log(call, page, call.query(staff::read_whole_log, wanted_page(call)));
  return page.reply();
}

Reply show_transparency(Call& call) {
  Page page(call, "transparency.html", call.say("title.transparency"));
  std::int64_t total = 0;
  for (const retention::DisclosureCount& count : call.look_up(retention::count_disclosures)) {
    page.add("YEARS").set("YEAR", count.year).set("CASES", count.cases);
    total += count.cases;
  }
  page.set("TOTAL", total);
  return page.reply();
}

}  // namespace breakroom::web
