// Tells style markers from the same signs in arithmetic, globs and pointers.
#pragma once

#include <cstddef>
#include <string_view>

namespace breakroom::markup {

struct MarkerRoles {
  bool may_open = false;
  bool may_close = false;
};

// What its neighbours let the run of `size` markers at `at` do.
MarkerRoles marker_roles(std::string_view line, std::size_t at, std::size_t size);

}  // namespace breakroom::markup
