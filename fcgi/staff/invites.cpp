#include "fcgi/staff/invites.h"

#include "fcgi/account/shown_once.h"
#include "fcgi/handlers.h"
#include "fcgi/staff/staff_page.h"
#include "lib/actions/invites.h"

namespace breakroom::web {
namespace {

BREAKROOM_NAMED_ENUM(InviteAct, kMake, kRevoke, kRevokeBatch)

Reply make_invites(Visit& visit, const Staff& admin) {
  const Form& form = visit.form;
  const actions::InviteBatch batch{form.text("batch"),
                                   form.number(Field::kCount, 1, actions::kMostInvitesAtOnce),
                                   form.number(Field::kUses, 1, accounts::kMostUses),
                                   form.optional_number(Field::kDays, 1, kMostDays)};
  return show_once(visit, admin.account.value(),
                   {Shown::kInvites, actions::make_invites(visit.context(), admin, batch)});
}

}  // namespace

void fill_invites(const Page& page, const std::vector<accounts::Invite>& invites) {
  page.show("HAS_INVITES", !invites.empty());
  for (const accounts::Invite& invite : invites) {
    page.add("INVITES")
        .set("ID", invite.id)
        .set_if_any("BATCH", invite.batch)
        .set("USES", invite.uses)
        .set("USED", invite.used)
        .set("CREATED", to_string(invite.created_on))
        .set_if_any("EXPIRES", invite.expires_on ? to_string(*invite.expires_on) : "")
        .show(invite.is_live ? "LIVE" : "DEAD");
  }
}

Reply show_invites(Visit& visit, const Staff& admin) {
  StaffPage page(visit, admin, "invites.html", "title.invites");
  if (!visit.refusal) page.fill("count", "1").fill("uses", "1").fill("days", "30");
  db::Tx tx(visit.worker.db, db::Tx::Mode::kAutocommit);
  fill_invites(page, accounts::list_admin_invites(tx, visit.worker.clock.today()));
  return page.reply();
}

Reply change_invites(Visit& visit, const Staff& admin) {
  switch (visit.form.choice_or("act", InviteAct::kMake)) {
    case InviteAct::kMake:
      return make_invites(visit, admin);
    case InviteAct::kRevoke:
      actions::revoke_invite(visit.context(), admin, visit.form.id<InviteId>());
      break;
    case InviteAct::kRevokeBatch:
      actions::revoke_invite_batch(visit.context(), admin, visit.form.text("batch"));
  }
  return redirect_done("/admin/invites", "done.saved");
}

}  // namespace breakroom::web
