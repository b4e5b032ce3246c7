// The token's way to and from a browser.
#pragma once

#include "fcgi/visit.h"

namespace breakroom::web {

// From the Authorization header, or else the cookie, if its signature is good. It may be revoked.
std::optional<accounts::Token> presented_token(const Visit& visit);

// With no `days`, the browser forgets it.
Reply with_cookie(const Visit& visit, Reply reply, std::string_view name, std::string_view value,
                  Days days);

Reply signed_in(const Visit& visit, Reply reply, const Secret& token);
Reply signed_out(const Visit& visit, Reply reply);

}  // namespace breakroom::web
