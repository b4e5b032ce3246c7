// Signing in and out. Whatever takes a password is slow.
#pragma once

#include "lib/moderation/access/reading.h"
#include "lib/store/rate_limits.h"

namespace breakroom::actions {

struct SignInRequest {
  Secret login;
  Secret password;
  Secret totp;  // Needed only by an account that has turned it on.
  // The pass comes from an earlier sign-in or a recovery. Its holder's tries are counted apart from
  // the login's, so that a guesser neither locks them out nor sees them come in.
  Secret pass;
};

struct SignIn {
  Member member;
  std::optional<Secret> token;  // None for an account that is locked out.
  bool has_weak_password = false;
};

// Refuses alike for a wrong password and an unknown login.
SignIn sign_in(const Context& context, const SignInRequest& request);

// A token that is revoked already is left alone.
void sign_out(const Context& context, const accounts::Token& token);
void sign_out_everywhere(const Context& context, const Member& member);

// Steps of other actions.

// Guards an act that a borrowed laptop must not be enough for. Runs its own transactions.
void confirm_password(const Context& context, const Member& member, const Secret& password);
// Limits wrong passwords for each login, whether or not it exists.
RefusingLimit password_limit(const Config& config);
// Issues a token for the account as it is now.
Secret new_token(ReadTx& tx, AccountId id, const crypto::AuthorKey& key);

}  // namespace breakroom::actions
