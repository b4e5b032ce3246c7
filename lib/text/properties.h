// Unicode's properties of a code point, for this folder alone.
#pragma once

#include <unicode/uchar.h>

namespace breakroom::text {

inline constexpr char32_t kBrailleBlank = 0x2800;

inline int property(char32_t c, UProperty which) {
  return u_getIntPropertyValue(static_cast<UChar32>(c), which);
}

inline bool has(char32_t c, UProperty which) {
  return property(c, which) != 0;
}

}  // namespace breakroom::text
