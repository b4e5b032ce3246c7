// Staff move a thread between two boards that they moderate.
#pragma once

#include "lib/app/consent.h"
#include "lib/moderation/access/moderating.h"

namespace breakroom::actions {

// Moves the thread of `post`, and returns its opening post's new address. The boards must have the
// same readers, or be a public one and a members' one.
PostRef move_thread(const Context& context, const Staff& staff, const PostRef& post,
                    const BoardName& target, const Consent& consent = {});

}  // namespace breakroom::actions
