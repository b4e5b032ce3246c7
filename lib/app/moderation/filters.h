// The log has no filter's pattern, which may be somebody's name.
#pragma once

#include "lib/forum/filters/filters.h"
#include "lib/moderation/access/moderating.h"

namespace breakroom::actions {

// Without a board, for all of them.
FilterId add_filter(const Context& context, const Staff& admin,
                    const std::optional<BoardName>& board, const filters::Rule& rule);
std::optional<filters::Filter> remove_filter(const Context& context, const Staff& admin,
                                             FilterId id);

}  // namespace breakroom::actions
