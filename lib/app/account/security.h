// A member's password, recovery code and second factor. Whatever takes a password is slow.
#pragma once

#include "lib/moderation/access/moderating.h"
#include "lib/people/accounts/credentials.h"

namespace breakroom::actions {

// These three return a new token. `change_password` and `turn_totp_on` revoke all others.
Secret change_password(const Context& context, const Member& member, const Secret& password,
                       const Secret& new_password);
Secret turn_totp_on(const Context& context, const Member& member, const Secret& password,
                    const Secret& code);
Secret turn_totp_off(const Context& context, const Member& member, const Secret& password,
                     const Secret& code);

// Returns the key for the app, or nothing if the second factor is on.
std::optional<Secret> begin_totp(const Context& context, const Member& member);

// Turns off the second factor of an account that has lost it.
void reset_totp(const Context& context, const Staff& staff, AccountId account);

Secret renew_recovery_code(const Context& context, const Member& member, const Secret& password);

struct RecoveryRequest {
  Secret code;
  Secret new_password;
  bool without_totp = false;  // Turns off a second factor that is lost too.
};

struct Recovery {
  accounts::Recovered recovered;
  Secret pass;  // See SignInRequest.
};

// A recovery signs nobody in, so that a ban and a second factor still stand in the way.
Recovery recover_account(const Context& context, const RecoveryRequest& request);

}  // namespace breakroom::actions
