#include <iostream>

#include "cmd/admin/handlers.h"
#include "lib/app/account/invites.h"
#include "lib/app/account/security.h"
#include "lib/app/admin/seats.h"
#include "lib/people/accounts/invites.h"
#include "lib/people/accounts/new_password.h"
#include "lib/prose/fields.h"
#include "lib/prose/text/text.h"

namespace breakroom::admin {
namespace {

// A plain member has none.
std::optional<staff::Role> parse_role(const std::string& typed) {
  const std::string name = text::trim(text::fold(text::repair(typed)));
  const auto role = enum_named<staff::Role>(name);
  if (role || name == "member") return role;
  throw std::runtime_error("the role must be admin, moderator or member");
}

}  // namespace

void new_invite(Call& call) {
  const actions::InviteBatch batch{
      .uses = call.number("--uses", 1, accounts::kMostUses).value_or(1),
      .days = call.number("--days", 1, kMostDays),
      .company = call.has("--company") ? std::optional(call.text("--company")) : std::nullopt};
  std::cout << actions::make_invites(call.context(), host_operator(), batch).at(0).reveal() << '\n';
}

void revoke_invite(Call& call) {
  call.print(call.perform(acts::kRevokeCode, {{"code", text::repair(call.text("CODE"))}}));
}

void new_admin(Call& call) {
  const Secret password = accounts::generate_password();
  const auto made =
      actions::create_admin(call.context(), host_operator(), password, call.has("--if-none"));
  if (!made) return;
  std::cout << "Admin login: " << made->login.value().reveal()
            << "\nAdmin password: " << password.reveal()
            << "\nRecovery code: " << made->recovery_code.reveal() << '\n';
}

void set_role(Call& call) {
  std::optional<BoardName> board;
  if (call.has("--board")) board = BoardName::parse(call.board("--board").name);
  actions::set_role(call.context(), host_operator(), call.account(), parse_role(call.text("ROLE")),
                    board);
}

void reset_totp(Call& call) {
  actions::reset_totp(call.context(), host_operator(), call.account());
}

}  // namespace breakroom::admin
