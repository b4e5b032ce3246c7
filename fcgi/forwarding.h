// The old addresses of a moved thread or a renamed board. Each leads on only for someone who may
// read the new place. Anyone else gets a reply as if it had never been there.
#pragma once

#include "fcgi/routes.h"

namespace breakroom::web {

// Redirects a reader's request whose page was not found. No cache stores the redirect.
std::optional<Reply> redirect_to_new_address(const Call& call, const Route& route);

}  // namespace breakroom::web
