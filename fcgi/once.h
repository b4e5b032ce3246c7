// A request that is sent twice gets its first reply. See lib/app/once.h.
#pragma once

#include <functional>

#include "fcgi/routes.h"

namespace breakroom::web {

// The form's field `once`, or else the header Idempotency-Key. Refuses one over 255 bytes.
std::optional<Secret> once_value(const Call& call);
std::string new_once_value();

// Runs `act`, unless the same request has had a reply before.
Reply reply_once(Call& call, const Route& route, const std::function<Reply()>& act);

}  // namespace breakroom::web
