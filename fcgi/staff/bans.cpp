#include "fcgi/account/sanctions.h"
#include "fcgi/handlers.h"
#include "fcgi/staff/staff_page.h"

namespace breakroom::web {

Reply show_bans(Visit& visit) {
  StaffPage page(visit, "bans");
  const std::vector<int> ids = moderated_ids(visit);
  db::Tx tx(visit.worker.db, db::Tx::Mode::kSnapshot);
  const auto bans = moderation::list_bans(tx, ids);
  for (const accounts::Sanction& ban : bans) {
    const View view = page.add("BANS");
    fill_sanction(view, ban);
    view.set("ID", ban.id).show("OPEN_APPEAL", !ban.appeal.empty() && !ban.appeal_denied);
  }
  page.show("EMPTY", bans.empty());
  return page.reply();
}

Reply review_ban(Visit& visit) {
  const std::string act = visit.form.text("act");
  if (act != "lift" && act != "deny") throw Refusal(Refusal::Kind::kMalformed, "bad_request");
  const auto review = act == "lift" ? moderation::lift_ban : moderation::deny_appeal;
  visit.write([&](db::Tx& tx) { review(tx, visit.staff(), visit.form.id("id")); });
  return redirect_done("/mod/bans", "acted");
}

}  // namespace breakroom::web
