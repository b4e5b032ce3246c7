#pragma once

#include "lib/store/context.h"
#include "lib/store/faults.h"

namespace breakroom::actions {

// Erases each link whose time is up, or whose subject or account is gone. No foreign key can.
void sweep_links(const Context& context, faults::Run& run);

}  // namespace breakroom::actions
