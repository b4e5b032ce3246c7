// The token's way to and from a browser.
#pragma once

#include "fcgi/visit.h"

namespace breakroom::web {

// From the Authorization header, or else the cookie.
Secret presented_token(const Request& request);

// With no `days`, the browser forgets it.
Reply with_cookie(const Visit& visit, Reply reply, std::string_view name, std::string_view value,
                  std::int64_t days);

Reply signed_in(Visit& visit, Reply reply, const accounts::Account& account);
Reply signed_in(Visit& visit, Reply reply, std::int64_t account_id);

// Runs `work`, which may revoke the account's tokens, and gives this browser a new one. A ban or a
// reset that comes meanwhile is not undone.
Reply renewed(Visit& visit, Reply reply, const std::function<void(db::Tx&)>& work);

Reply signed_out(const Visit& visit, Reply reply);

// True if the visitor comes from a listed company's network.
bool is_watched(Visit& visit);

}  // namespace breakroom::web
