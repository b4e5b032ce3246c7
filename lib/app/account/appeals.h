// A member's own sanctions, and their appeal.
#pragma once

#include "lib/moderation/sanctions.h"

namespace breakroom::actions {

// The member's warnings, and the answers to their appeals, then count as read.
void mark_sanctions_read(const Context& context, const Member& member);

void appeal(const Context& context, const Secret& pass, std::string_view text);

}  // namespace breakroom::actions
