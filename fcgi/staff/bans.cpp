#include "fcgi/account/sanctions.h"
#include "fcgi/handlers.h"
#include "fcgi/staff/staff_page.h"
#include "lib/app/reading/moderation.h"

namespace breakroom::web {

Reply show_bans(Call& call, const Staff& staff) {
  StaffPage page(call, staff, "staff/bans.html", "title.bans");
  const auto bans = call.query(reading::read_bans, staff, wanted_page(call, "id"));
  for (const reading::ListedBan& ban : bans.rows) {
    const View view = page.add("BANS");
    fill_sanction(call, view, ban);
    fill_seen(call, view, ban.seen);
    const bool is_open = ban.appeal && !ban.appeal_denied;
    const bool is_returned = call.form.text("id") == ban.id.str();
    view.set("ID", ban.id)
        .show("OPEN_APPEAL", is_open)
        .show("HAS_ANSWER", is_open || (is_returned && !call.form.text("answer").empty()));
    if (is_returned) page.put_refusal_at(view, "REFUSED");
  }
  page.show("EMPTY", bans.rows.empty());
  fill_paging(page, "/mod/bans", bans.paging);
  return page.reply();
}

}  // namespace breakroom::web
