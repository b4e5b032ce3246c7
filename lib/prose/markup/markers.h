// Tells style markers from the same signs in arithmetic, globs and pointers.
#pragma once

#include <cstddef>
#include <string_view>

namespace breakroom::markup {

struct MarkerRoles {
  bool may_open = false;
  bool may_close = false;
};

// Returns true for the middle of a word, as in f**k, don`t and $1**k. What opens there must close
// before the next space.
bool is_inside_word(std::string_view line, std::size_t at);

// What its neighbours let the run of `size` markers at `at` do.
MarkerRoles marker_roles(std::string_view line, std::size_t at, std::size_t size);

}  // namespace breakroom::markup
