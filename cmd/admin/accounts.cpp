#include <algorithm>
#include <iostream>

#include "cmd/admin/handlers.h"
#include "lib/accounts/invites.h"
#include "lib/accounts/totp.h"
#include "lib/crypto/random.h"
#include "lib/moderation/log.h"
#include "lib/site/fields.h"
#include "lib/text/text.h"

namespace breakroom::admin {
namespace {

using moderation::Role;

Role parse_role(const std::string& typed) {
  const std::string name = text::trim(text::fold(text::repair(typed)));
  if (name == "admin") return Role::kAdmin;
  if (name == "moderator") return Role::kModerator;
  if (name == "member") return Role::kMember;
  throw std::runtime_error("the role must be admin, moderator or member");
}

}  // namespace

void new_invite(Call& call) {
  accounts::InviteBatch batch{.uses = call.number("--uses", 1, accounts::kMostUses, 1)};
  if (call.has("--days")) batch.days = call.number("--days", 1, kMostDays);
  db::Tx tx(call.db());
  const Secret code = accounts::make_invites(call.site(), tx, batch).at(0);
  moderation::record(tx, host_operator(), "make_invites", {}, "1 × " + std::to_string(batch.uses));
  tx.commit();
  std::cout << code.reveal() << '\n';
}

void new_admin(Call& call) {
  const Secret password = crypto::random_code(5);
  db::Tx tx(call.db());
  const auto is_admin = [](const moderation::Seat& seat) { return seat.is_admin && seat.is_taken; };
  if (call.has("--if-none") && std::ranges::any_of(moderation::list_seats(tx), is_admin)) return;
  const accounts::Welcome welcome =
      accounts::create_account(call.site(), tx, {}, accounts::PasswordHash(password));
  moderation::set_role(tx, welcome.account_id, Role::kAdmin, std::nullopt);
  tx.commit();
  std::cout << "Admin login: " << welcome.login.reveal()
            << "\nAdmin password: " << password.reveal()
            << "\nRecovery code: " << welcome.recovery_code.reveal() << '\n';
}

void set_role(Call& call) {
  db::Tx tx(call.db());
  moderation::set_role(
      tx, call.account(tx), parse_role(call.text("ROLE")),
      call.has("--board") ? std::optional(call.board(tx, "--board").id) : std::nullopt);
  tx.commit();
}

void reset_totp(Call& call) {
  db::Tx tx(call.db());
  const std::int64_t account = call.account(tx);
  accounts::reset_totp(tx, account);
  accounts::revoke_all_tokens(call.site(), tx, account);
  moderation::record(tx, host_operator(), "reset_totp");
  tx.commit();
}

}  // namespace breakroom::admin
