// The pages that show a secret once: a recovery code, invites, or a seat's code.
#pragma once

#include "fcgi/call.h"
#include "lib/app/account/joining.h"

namespace breakroom::web {

BREAKROOM_NAMED_ENUM(Shown, kNewAccount, kRecovery, kRecoveryWithoutCompany, kRecoveryCode,
                     kOwnInvite, kInvites, kWorkFeed, kSeat)

struct Secrets {
  Shown kind;
  std::vector<Secret> codes;
  std::optional<Secret> login;
  bool opens_company = false;  // The codes are invites to a company's boards.
  // Only a generated one. A reload of the form may have replaced the one that was written down.
  std::optional<Secret> password;
};

// Leads to the step that shows the secrets.
Reply show_once(Call& call, AccountId owner, const Secrets& secrets);

// Signs a new account in, and leads to the step that shows its secrets.
Reply show_new_account(Call& call, const actions::NewAccount& account);

}  // namespace breakroom::web
