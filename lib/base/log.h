#pragma once

#include <string_view>

namespace breakroom {

// Writes one line to standard error. Never give it what a user sent, or which post it was about.
void log_event(std::string_view event, std::string_view detail = {});

}  // namespace breakroom
