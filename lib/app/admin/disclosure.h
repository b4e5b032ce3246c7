#pragma once

#include "lib/moderation/access/moderating.h"

namespace breakroom::actions {

struct Disclosure {
  std::optional<Secret> address;
  std::optional<Secret> client;  // The IP address and the user agent.
};

// The operator calls this on a court's order. The case is on record before anything is returned,
// whatever it finds.
Disclosure disclose(const Context& context, const Staff& staff, const PostRef& post,
                    std::string_view reason);

}  // namespace breakroom::actions
