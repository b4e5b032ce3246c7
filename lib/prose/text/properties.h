// Unicode's properties of a code point, for the folders that use ICU.
#pragma once

#include <unicode/uchar.h>
#include <unicode/uscript.h>

namespace breakroom::text {

inline constexpr char32_t kBrailleBlank = 0x2800;

inline int property(char32_t c, UProperty which) {
  return u_getIntPropertyValue(static_cast<UChar32>(c), which);
}

inline bool has(char32_t c, UProperty which) {
  return property(c, which) != 0;
}

inline bool is_mongolian(char32_t c) {
  return property(c, UCHAR_SCRIPT) == USCRIPT_MONGOLIAN;
}

}  // namespace breakroom::text
