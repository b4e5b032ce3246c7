#pragma once

#include "lib/store/context.h"

namespace breakroom::actions {

// Sends the codes that are due, and counts for each domain those that the relay refuses for good.
void send_due_mail(const Context& context);

}  // namespace breakroom::actions
