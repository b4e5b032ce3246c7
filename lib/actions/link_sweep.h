#pragma once

#include "lib/context/context.h"
#include "lib/faults/faults.h"

namespace breakroom::actions {

// Erases each link whose time is up, or whose subject or account is gone. No foreign key can.
void sweep_links(const Context& context, faults::Round& round);

}  // namespace breakroom::actions
