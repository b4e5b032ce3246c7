#pragma once

#include "lib/store/context.h"

namespace breakroom::actions {

// The hourly timer calls this. It erases all whose time is up, and tidies the media and the search
// index. It passes over what fails, and throws at the end if anything did.
void run_housekeeping(const Context& context);

}  // namespace breakroom::actions
