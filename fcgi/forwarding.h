// The old addresses of a moved thread or a renamed board. Each leads on only for someone who may
// read the new place. Anyone else is answered as if it had never been there.
#pragma once

#include "fcgi/routes.h"

namespace breakroom::web {

// For a reader's page that was not found. No cache keeps the redirect.
std::optional<Reply> redirect_to_new_address(const Call& call, const Route& route);

}  // namespace breakroom::web
