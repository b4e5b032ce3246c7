// The old addresses of a moved thread or a renamed board. Each leads on only for someone who may
// read the new place. Anyone else is answered as if it had never been there.
#pragma once

#include "fcgi/routes.h"

namespace breakroom::web {

// For a reader's page that was not found. No cache keeps the redirect.
std::optional<Reply> redirect_to_new_address(const Call& call, const Route& route);

// A form from a stale page is carried out at the new place, so that its files are not sent twice.
// These change the thread in its path, and the posts in its fields `post`.
void forward_path(Call& call);
void forward_posts(Call& call, const Route& route);

}  // namespace breakroom::web
