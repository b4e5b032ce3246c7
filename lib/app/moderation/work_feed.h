// A moderator's private feed, which says only that work waits.
#pragma once

#include "lib/app/consent.h"
#include "lib/moderation/access/moderating.h"

namespace breakroom::actions {

// The feed's last address stops working. If it `renews`, returns the code of a new one, this once.
std::optional<Secret> end_work_feed(const Context& context, const Staff& staff, bool renews,
                                    const Consent& consent);

// Gives reading::mark_of_waiting_work, and refuses an unknown code with `not_found`.
std::optional<std::string> read_work_feed(ReadTx& tx, const Secret& code);

}  // namespace breakroom::actions
