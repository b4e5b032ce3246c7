#include "fcgi/staff/invites.h"

#include <nlohmann/json.hpp>

#include "fcgi/api/json.h"
#include "fcgi/handlers.h"
#include "lib/app/account/invites.h"
#include "lib/app/account/joining.h"

namespace breakroom::web::api {
namespace {

std::optional<Staff> as_admin(const Call& call, const Member& member) {
  const auto staff = call.look_up(access::find_staff, member.id());
  if (!staff || !staff->is_admin) return std::nullopt;
  return call.look_up(access::require_staff, member);
}

}  // namespace

Reply make_invite(Call& call, const Member& member) {
  const Form& form = call.form;
  const auto company = invited_company(form);
  const auto uses = form.optional_number(Field::kUses, 1, accounts::kMostUses);
  const auto days = form.optional_number(Field::kDays, 1, kMostDays);
  const auto admin = as_admin(call, member);
  if (!admin && (uses || days)) throw Refusal(Code::kAdminsOnly);
  const Secret code =
      admin ? actions::make_invites(call.context(), *admin,
                                    {.uses = uses.value_or(1), .days = days, .company = company})
                  .at(0)
            : actions::make_own_invite(call.context(), member, company);
  return json_reply({{"code", code.reveal()}}, 201);
}

Reply enter_company_invite(Call& call, const Member& member) {
  const Secret token = actions::enter_company_invite(
      call.context(), member, call.form.secret("invite"), call.form.secret("password"));
  return json_reply({{"token", token.reveal()}});
}

}  // namespace breakroom::web::api
