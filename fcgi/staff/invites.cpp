#include "fcgi/staff/invites.h"

#include "fcgi/handlers.h"
#include "fcgi/staff/staff_page.h"
#include "lib/moderation/log.h"
#include "lib/site/fields.h"

namespace breakroom::web {

void fill_invites(const Page& page, const std::vector<accounts::Invite>& invites) {
  page.show("HAS_INVITES", !invites.empty());
  for (const accounts::Invite& invite : invites) {
    const View view = page.add("INVITES");
    view.set("ID", invite.id)
        .offer("BATCH", invite.batch)
        .set("USES", invite.uses)
        .set("USED", invite.used);
    view.set("CREATED", invite.created_on)
        .offer("EXPIRES", invite.expires_on)
        .show(invite.is_live ? "LIVE" : "DEAD");
  }
}

Reply show_invites(Visit& visit) {
  StaffPage page(visit, "invites");
  if (!visit.refusal) page.fill("count", "1").fill("uses", "1").fill("days", "30");
  db::Tx tx(visit.worker.db, db::Tx::Mode::kAutocommit);
  fill_invites(page, accounts::list_admin_invites(tx));
  return page.reply();
}

Reply change_invites(Visit& visit) {
  const Form& form = visit.form;
  const std::string act = form.text("act");
  if (act == "revoke" || act == "revoke_batch") {
    visit.write([&](db::Tx& tx) {
      act == "revoke" ? accounts::revoke_admin_invite(tx, form.id("id"))
                      : accounts::revoke_batch(tx, form.text("batch"));
      moderation::record(tx, visit.staff(), "revoke_invites");
    });
    return redirect_done("/admin/invites", "saved");
  }
  const accounts::InviteBatch batch{form.text("batch"), form.number("count", 1, 1000),
                                    form.number("uses", 1, accounts::kMostUses),
                                    form.optional_number("days", 1, kMostDays)};
  Page page(visit, "account/codes.html", visit.say("title.invites"));
  visit.write([&](db::Tx& tx) {
    for (const Secret& code : accounts::make_invites(visit.site(), tx, batch))
      page.add("CODES").set("CODE", code.reveal());
    moderation::record(tx, visit.staff(), "make_invites", {},
                       std::to_string(batch.count) + " × " + std::to_string(batch.uses));
  });
  page.show("INVITES").set("RETURN", "/admin/invites");
  return page.reply();
}

}  // namespace breakroom::web
