#pragma once

#include <string>

namespace breakroom {

// `text` with a bar of one length in place of each `name`, whatever its case and spacing.
std::string black_out(const std::string& text, const std::string& name);

}  // namespace breakroom
