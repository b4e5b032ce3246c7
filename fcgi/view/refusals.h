#pragma once

#include "fcgi/routes.h"

namespace breakroom::web {

// The visit's refusal as JSON under /api, and else as the page that `again` draws, or a plain one.
// Either page returns what was typed.
Reply refused(Visit& visit, Handler again);

}  // namespace breakroom::web
