// The parts of a link, as typed.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace breakroom::markup {

struct Url {
  // `link` may lack its scheme, and must outlive the result.
  explicit Url(std::string_view link);

  // Matches `domain` and its subdomains. "amazon.*" stands for amazon.de, amazon.co.uk and so on.
  bool is_on(std::string_view domain) const;

  std::string host;         // In lower case, without user and port.
  std::string_view origin;  // All before the path.
  std::string_view path;
  std::vector<std::string_view> parameters;  // Each is `name=value`, still encoded.
  std::string_view fragment;                 // With its `#`.
};

// Returns the name decoded and in lower case.
std::string parameter_name(std::string_view parameter);

std::string percent_decode(std::string_view text);

}  // namespace breakroom::markup
