// Builds and edits the boxes and elements of containers.
#pragma once

#include <string>
#include <vector>

#include "cmd/media/bytes.h"
#include "cmd/media/size.h"

inline std::string big_endian_words(const std::vector<std::int64_t>& numbers) {
  std::string bytes;
  for (const std::int64_t number : numbers) bytes += breakroom::media::big_endian_bytes(number, 4);
  return bytes;
}

inline std::string box(const std::string& type, const std::string& body) {
  return big_endian_words({std::ssize(body) + 8}) + type + body;
}

inline std::string clap_box(const breakroom::media::Rect& kept, breakroom::media::Size whole) {
  const auto [width, height] = kept.size;
  return box("clap", big_endian_words({width, 1, height, 1, 2 * kept.left + width - whole.width, 2,
                                       2 * kept.top + height - whole.height, 2}));
}

// A Matroska element of under 16 KB.
inline std::string element(const std::string& id, const std::string& body) {
  return id + breakroom::media::big_endian_bytes(0x4000 | body.size(), 2) + body;
}

inline std::string number_element(const std::string& id, std::int64_t value) {
  return element(id, breakroom::media::big_endian_bytes(value, 2));
}

inline std::string crop_elements(const breakroom::media::Rect& kept, breakroom::media::Size whole) {
  return number_element("\x54\xCC", kept.left) + number_element("\x54\xBB", kept.top) +
         number_element("\x54\xDD", whole.width - kept.left - kept.size.width) +
         number_element("\x54\xAA", whole.height - kept.top - kept.size.height);
}
