// What the ways in and out share with their JSON twins.
#pragma once

#include "fcgi/visit.h"
#include "lib/actions/sessions.h"

namespace breakroom::web {

actions::SignInRequest sign_in_request(const Form& form);

// Revokes the visit's token, if it has one.
void sign_out(const Visit& visit);

}  // namespace breakroom::web
