// Numbers in a file's header. Reading past the end throws std::out_of_range.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace breakroom::media {

inline std::uint32_t big_endian(std::string_view bytes, std::size_t at, std::size_t length) {
  std::uint32_t value = 0;
  for (std::size_t i = 0; i < length; ++i) {
    value = value << 8 | static_cast<std::uint8_t>(bytes.at(at + i));
  }
  return value;
}

inline std::uint32_t little_endian(std::string_view bytes, std::size_t at, std::size_t length) {
  std::uint32_t value = 0;
  while (length-- > 0) value = value << 8 | static_cast<std::uint8_t>(bytes.at(at + length));
  return value;
}

inline std::string big_endian_bytes(std::uint64_t value, std::size_t length) {
  std::string bytes;
  while (length-- > 0) bytes += static_cast<char>(value >> 8 * length);
  return bytes;
}

inline const std::uint8_t* unsigned_data(std::string_view bytes) {
  return reinterpret_cast<const std::uint8_t*>(bytes.data());
}

}  // namespace breakroom::media
