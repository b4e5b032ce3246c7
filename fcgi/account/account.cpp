#include "fcgi/account/destination.h"
#include "fcgi/account/offers.h"
#include "fcgi/account/sanctions.h"
#include "fcgi/handlers.h"
#include "fcgi/session.h"
#include "fcgi/staff/invites.h"
#include "fcgi/view/page.h"
#include "lib/app/account/appeals.h"
#include "lib/app/account/erasure.h"
#include "lib/app/account/invites.h"
#include "lib/app/admin/seats.h"
#include "lib/moderation/access/writing.h"
#include "lib/people/accounts/totp.h"

namespace breakroom::web {
namespace {

constexpr std::pair<std::string_view, const char*> kForms[] = {
    {"/account/prove", "PROOF_REFUSED"},       {"/account/password", "PASSWORD_REFUSED"},
    {"/account/recovery", "RECOVERY_REFUSED"}, {"/account/invites", "INVITE_REFUSED"},
    {"/account/seat", "SEAT_REFUSED"},         {"/account/delete", "DELETION_REFUSED"},
    {"/account/company", "COMPANY_REFUSED"}};

constexpr Days kRenewalNotice{30};

void fill_company(const Call& call, const Page& page, const Member& member) {
  const auto days_left = [&](const accounts::Workplace& workplace) {
    return workplace.proven_until - call.worker.clock.today();
  };
  const auto& workplace = member.account.workplace;
  if (workplace) {
    page.set_if_any("COMPANY", workplace->company)
        .set("VERIFIED",
             call.say("account.verified_left", {{"days", days_left(*workplace).count()}}))
        .set("OWN_DOMAIN", workplace->domain)
        .show("NO_BADGE", !call.look_up(access::has_badge, member));
  } else if (const auto& invited = member.account.invited_to) {
    page.set_if_any("INVITED",
                    call.say("account.invited_left", {{"company", invited->company},
                                                      {"days", days_left(*invited).count()}}));
  } else {
    page.show("NO_COMPANY");
  }
  const bool has_invite = call.form.has("invite");
  page.show("TAKES_INVITE", !workplace || call.was_refused(Code::kProofHolds))
      .show("OPENS_INVITE", has_invite);
  const auto& access = member.account.company_access();
  const bool wants_access =
      !access || days_left(*access) <= kRenewalNotice || !destination(call).empty();
  page.show("OPENS_VERIFYING",
            call.request.path() == "/account/prove" || (wants_access && !has_invite));
  fill_destination(page, destination(call));
}

void fill_own_invites(const Call& call, Page& page, const Member& member) {
  fill_invites(page, "/account",
               cut_page(call.look_up(accounts::list_invites_of, member.id()), wanted_page(call)));
  const auto obstacle = call.look_up(actions::obstacle_to_inviting, member);
  if (!obstacle) {
    page.show("MAY_INVITE");
  } else if (!call.was_refused(obstacle->code())) {
    page.set_if_any("INVITE_OBSTACLE", call.phrases().say(*obstacle));
  }
}

}  // namespace

Reply show_account(Call& call, const Member& member) {
  Page page(call, "account/account.html", call.say("title.account"));
  fill_company(call, page, member);
  fill_own_invites(call, page, member);
  page.show("OPENS_PASSWORD", call.form.text("done") == "weak_password" ||
                                  call.request.path() == "/account/password");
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
