// The notice that every page shows for some hours.
#pragma once

#include "lib/moderation/access/moderating.h"

namespace breakroom::actions {

inline constexpr int kMostNoticeHours = 90 * 24;

// It replaces the one before.
void set_notice(const Context& context, const Staff& admin, std::string_view text, int hours);
void clear_notice(const Context& context, const Staff& admin);

// The refresher calls this. Pages do not look at the clock, or one date could stand for two of
// them.
void expire_notice(const Context& context);

}  // namespace breakroom::actions
