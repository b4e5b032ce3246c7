// What the ways in and out share with their JSON twins.
#pragma once

#include "fcgi/visit.h"
#include "lib/actions/sessions.h"

namespace breakroom::web {

actions::SignInRequest sign_in_request(const Visit& visit);

// Whether that request was refused for its second factor.
bool needs_totp(const Visit& visit);

// Revokes the visit's token, if it has one.
void sign_out(const Visit& visit);

}  // namespace breakroom::web
