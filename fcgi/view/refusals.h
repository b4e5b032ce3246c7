#pragma once

#include <functional>

#include "fcgi/visit.h"

namespace breakroom::web {

// The visit's refusal as JSON under /api, and else as the page that `again` renders, or a plain
// one. Either page returns what was typed.
Reply refused(Visit& visit, const std::function<Reply()>& again);

}  // namespace breakroom::web
