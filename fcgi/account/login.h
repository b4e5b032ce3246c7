// What the ways in and out share with their JSON twins.
#pragma once

#include "fcgi/call.h"
#include "lib/app/account/sessions.h"

namespace breakroom::web {

actions::SignInRequest sign_in_request(const Call& call);

// Returns true if the sign-in was refused for its second factor.
bool needs_totp(const Call& call);

// Revokes the request's token, if it has one.
void sign_out(const Call& call);

}  // namespace breakroom::web
