#include "fcgi/staff/invites.h"

#include "fcgi/account/shown_once.h"
#include "fcgi/handlers.h"
#include "fcgi/staff/staff_page.h"
#include "lib/app/account/invites.h"
#include "lib/people/companies/companies.h"
#include "lib/prose/text/text.h"

namespace breakroom::web {
namespace {

Reply make_invites(Call& call, const Staff& admin) {
  const Form& form = call.form;
  const auto company = invited_company(form);
  const actions::InviteBatch batch{
      form.text("batch"), form.number(Field::kCount, 1, actions::kMostInvitesAtOnce),
      form.number(Field::kUses, 1, accounts::kMostUses),
      form.optional_number(Field::kDays, 1, company ? accounts::kMostCompanyInviteDays : kMostDays),
      company};
  return show_once(call, admin.account.value(),
                   {Shown::kInvites, actions::make_invites(call.context(), admin, batch),
                    std::nullopt, company.has_value()});
}

}  // namespace

std::optional<std::string> invited_company(const Form& form) {
  const std::string company = form.text("company");
  if (!text::is_blank(company)) return company;
  if (form.flag("for_company")) throw missing(Field::kCompany);
  return std::nullopt;
}

void fill_invites(Page& page, const std::string& path, const Paged<accounts::Invite>& invites) {
  fill_paging(page, path, invites.paging);
  page.show("HAS_INVITES", !invites.rows.empty());
  for (const accounts::Invite& invite : invites.rows) {
    page.add("INVITES")
        .set("ID", invite.id)
        .set_if_any("BATCH", invite.batch)
        .set_if_any("FOR_DOMAIN", invite.domain.value_or(""))
        .set("USES", invite.uses)
        .set("USED", invite.used)
        .set("CREATED", to_string(invite.created_on))
        .set_if_any("EXPIRES", invite.expires_on ? to_string(*invite.expires_on) : "")
        .show(invite.is_live ? "LIVE" : "DEAD");
  }
}

Reply show_invites(Call& call, const Staff& admin) {
  StaffPage page(call, admin, "staff/invites.html", "title.invites");
  const bool is_revoking = call.form.text("act") == "revoke_code";
  if (is_revoking) page.put_refusal_at(page, "CODE_REFUSED");
  for (const bool for_company : {false, true}) {
    const View form = page.add("MAKING");
    form.show(for_company ? "FOR_COMPANY" : "FOR_SITE");
    if (call.refusal && !is_revoking && call.form.flag("for_company") == for_company) {
      page.put_refusal_at(form, "REFUSED");
      continue;
    }
    form.set("typed_batch", "").fill("count", "1").fill("uses", "1");
    form.fill("days", std::to_string(for_company ? accounts::kCompanyInviteDays : 30));
  }
  for (const companies::Company& company : call.look_up(companies::list, "", 200))
    page.add("COMPANIES").set("NAME", company.name);
  fill_invites(page, "/admin/invites", call.query(accounts::list_admin_invites, wanted_page(call)));
  return page.reply();
}

Reply change_invites(Call& call, const Staff& admin) {
  return call.form.text("act").starts_with("revoke") ? perform_act(call, admin)
                                                     : make_invites(call, admin);
}

}  // namespace breakroom::web
