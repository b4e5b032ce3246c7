// A member's own sanctions, and their appeal.
#pragma once

#include "lib/moderation/sanctions.h"

namespace breakroom::actions {

// Returns the account's sanctions, which then count as seen.
std::vector<sanctions::Sanction> read_own_sanctions(const Context& context,
                                                    const accounts::Account& account);

void appeal(const Context& context, const Secret& pass, std::string_view text);

}  // namespace breakroom::actions
