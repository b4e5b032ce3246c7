#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace breakroom::crypto {

// The bytes of a text, as C libraries take them.
inline const unsigned char* bytes_of(std::string_view text) {
  return reinterpret_cast<const unsigned char*>(text.data());
}

std::string to_base64(std::string_view bytes);
std::string from_base64(std::string_view text);  // Empty if it is not.
std::string to_hex(std::string_view bytes);
std::string from_hex(std::string_view hex);

// These return the digest in hex.
std::string sha256(std::string_view bytes);
std::string sha256_of_file(const std::filesystem::path& path);

// Takes the same time wherever the two differ.
bool same_digest(std::string_view a, std::string_view b);

}  // namespace breakroom::crypto
