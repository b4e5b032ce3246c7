#include "fcgi/account/sanctions.h"
#include "fcgi/handlers.h"
#include "fcgi/staff/staff_page.h"
#include "lib/reading/moderation.h"

namespace breakroom::web {
namespace {

BREAKROOM_NAMED_ENUM(BanAct, kLift, kDeny)

}  // namespace

Reply show_bans(Visit& visit, const Staff& staff) {
  StaffPage page(visit, staff, "bans.html", "title.bans");
  db::Tx tx(visit.worker.db, db::Tx::Mode::kSnapshot);
  const auto bans = reading::read_bans(tx, staff, visit.worker.clock.now());
  for (const sanctions::Sanction& ban : bans) {
    const View view = page.add("BANS");
    fill_sanction(view, ban);
    view.set("ID", ban.id).show("OPEN_APPEAL", ban.appeal && !ban.appeal_denied);
    if (visit.form.text("id") == ban.id.str()) page.put_refusal_at(view, "REFUSED");
  }
  page.show("EMPTY", bans.empty());
  return page.reply();
}

Reply review_ban(Visit& visit, const Staff& staff) {
  const auto review =
      visit.form.act<BanAct>() == BanAct::kLift ? actions::lift_ban : actions::deny_appeal;
  review(visit.context(), staff, visit.form.id<SanctionId>());
  return redirect_done("/mod/bans", "done.acted");
}

}  // namespace breakroom::web
