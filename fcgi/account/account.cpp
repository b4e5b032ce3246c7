#include "fcgi/account/sanctions.h"
#include "fcgi/handlers.h"
#include "fcgi/session.h"
#include "fcgi/staff/invites.h"
#include "fcgi/view/page.h"
#include "lib/accounts/totp.h"
#include "lib/actions/erasure.h"
#include "lib/actions/seats.h"

namespace breakroom::web {
namespace {

constexpr std::pair<std::string_view, const char*> kForms[] = {
    {"/account/prove", "PROOF_REFUSED"},       {"/account/password", "PASSWORD_REFUSED"},
    {"/account/recovery", "RECOVERY_REFUSED"}, {"/account/invites", "INVITE_REFUSED"},
    {"/account/seat", "SEAT_REFUSED"},         {"/account/delete", "DELETION_REFUSED"},
    {"/account/company", "COMPANY_REFUSED"}};

}  // namespace

Reply show_account(Visit& visit, const Member& member) {
  const Date today = visit.worker.clock.today();
  Page page(visit, "account/account.html", visit.say("title.account"));
  if (const auto& workplace = member.account.workplace) {
    page.set_if_any("COMPANY", workplace->company)
        .set("PROOF",
             visit.say("account.proof_left", {{"days", (workplace->proven_until - today).count()}}))
        .set("OWN_DOMAIN", workplace->domain);
  } else if (const auto& invited = member.account.invited_to) {
    page.set_if_any("INVITED", visit.say("account.invited_left",
                                         {{"company", invited->company},
                                          {"days", (invited->proven_until - today).count()}}));
  } else {
    page.show("NO_COMPANY");
  }
  page.show("TAKES_INVITE", !member.account.workplace || visit.was_refused(Code::kProofHolds));
  fill_own_sanctions(visit, page, member.account);
  db::Tx tx(visit.worker.db, db::Tx::Mode::kAutocommit);
  fill_invites(page, accounts::list_invites_of(visit.context(), tx, member.id()));
  page.show(accounts::has_totp(tx, member.id()) ? "TOTP_IS_ON" : "TOTP_IS_OFF");
  for (const auto& [path, section] : kForms) {
    if (visit.request.path() == path) page.put_refusal_at(page, section);
  }
  return page.reply();
}

Reply take_seat(Visit& visit, const Member& member) {
  actions::take_seat(visit.context(), member, visit.form.secret("code"));
  return redirect_done("/account", "done.seated");
}

Reply delete_account(Visit& visit, const Member& member) {
  actions::delete_account(visit.context(), member, visit.form.secret("password"),
                          visit.form.flag("with_posts"));
  return without_pass(visit, signed_out(visit, redirect_done("/login", "done.deleted")));
}

}  // namespace breakroom::web
