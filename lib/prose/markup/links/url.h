// The parts of a link, as typed.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace breakroom::markup {

struct Url {
  // `link` may lack its scheme, and must outlive the result.
  explicit Url(std::string_view link);

  // The link without the parameters that `goes` picks, in its query or its fragment. Every other
  // byte stays.
  std::string without(const std::function<bool(std::string_view parameter)>& goes) const;

  std::string host;         // In lower case, without user and port.
  std::string_view origin;  // All before the path.
  std::string_view path;
  std::vector<std::string_view> parameters;  // Each is `name=value`, still encoded.
  std::string_view fragment;                 // With its `#`.
};

// These decode it. The name is in lower case, and a parameter without a `=` has no value.
std::string parameter_name(std::string_view parameter);
std::string parameter_value(std::string_view parameter);

std::string percent_decode(std::string_view text);

// Reads either alphabet, up to the first byte that is in neither.
std::string base64_decode(std::string_view text);

}  // namespace breakroom::markup
