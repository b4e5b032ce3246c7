#include "fcgi/account/offers.h"
#include "fcgi/account/sanctions.h"
#include "fcgi/handlers.h"
#include "fcgi/session.h"
#include "fcgi/staff/invites.h"
#include "fcgi/view/page.h"
#include "lib/app/account/appeals.h"
#include "lib/app/account/erasure.h"
#include "lib/app/admin/seats.h"
#include "lib/people/accounts/totp.h"

namespace breakroom::web {
namespace {

constexpr std::pair<std::string_view, const char*> kForms[] = {
    {"/account/prove", "PROOF_REFUSED"},       {"/account/password", "PASSWORD_REFUSED"},
    {"/account/recovery", "RECOVERY_REFUSED"}, {"/account/invites", "INVITE_REFUSED"},
    {"/account/seat", "SEAT_REFUSED"},         {"/account/delete", "DELETION_REFUSED"},
    {"/account/company", "COMPANY_REFUSED"}};

}  // namespace

Reply show_account(Call& call, const Member& member) {
  const Date today = call.worker.clock.today();
  Page page(call, "account/account.html", call.say("title.account"));
  if (const auto& workplace = member.account.workplace) {
    page.set_if_any("COMPANY", workplace->company)
        .set("PROOF",
             call.say("account.proof_left", {{"days", (workplace->proven_until - today).count()}}))
        .set("OWN_DOMAIN", workplace->domain);
  } else if (const auto& invited = member.account.invited_to) {
    page.set_if_any("INVITED", call.say("account.invited_left",
                                        {{"company", invited->company},
                                         {"days", (invited->proven_until - today).count()}}));
  } else {
    page.show("NO_COMPANY");
  }
  page.show("TAKES_INVITE", !member.account.workplace || call.was_refused(Code::kProofHolds));
  // A browser saves no changed password if the form comes back with a filled field, and a second
  // generated one could be written down in place of the first.
  if (call.form.text("done") == "password") {
    page.set("PASSWORD_FIELD", "new_password");
  } else {
    offer_password(call, page, "new_password");
  }
  fill_own_sanctions(call, page, member);
  actions::mark_sanctions_read(call.context(), member);
  fill_probation(call, page, member);
  fill_invites(page, call.look_up(accounts::list_invites_of, member.id()));
  page.show(call.look_up(accounts::has_totp, member.id()) ? "TOTP_IS_ON" : "TOTP_IS_OFF");
  for (const auto& [path, section] : kForms) {
    if (call.request.path() == path) page.put_refusal_at(page, section);
  }
  return page.reply();
}

Reply take_seat(Call& call, const Member& member) {
  actions::take_seat(call.context(), member, call.form.secret("code"));
  return redirect_done("/account", "done.seated");
}

Reply delete_account(Call& call, const Member& member) {
  actions::delete_account(call.context(), member, call.form.secret("password"),
                          call.form.flag("with_posts"));
  return without_pass(call, signed_out(call, redirect_done("/login", "done.deleted")));
}

}  // namespace breakroom::web
