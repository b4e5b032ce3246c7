// A moderator's private feed, which says only that work waits.
#pragma once

#include "lib/moderation/access/moderating.h"

namespace breakroom::actions {

// Returns the code for its address, this once. The last address stops working.
Secret renew_work_feed(const Context& context, const Staff& staff);
void revoke_work_feed(const Context& context, const Staff& staff);

// See reading::mark_of_waiting_work. Refuses any other code with `not_found`.
std::optional<std::string> read_work_feed(const Context& context, const Secret& code);

}  // namespace breakroom::actions
