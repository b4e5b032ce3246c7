// The pieces of `render`'s HTML that other files look for, or write too. For this folder alone. A
// user's text has no angle bracket or quotation mark there, so each one that is found is ours.
#pragma once

#include <string>
#include <string_view>

namespace breakroom::markup {

inline constexpr std::string_view kLinkStart = R"(<a href=")";
inline constexpr std::string_view kAfterQuotePath = R"(" class="quote">)";
inline constexpr std::string_view kDeadQuoteStart = R"(<del class="dead">)";
inline constexpr std::string_view kGreentextStart = R"(<span class="greentext">)";

inline void append_escaped(std::string& html, char c) {
  if (c == '&') {
    html += "&amp;";
  } else if (c == '<') {
    html += "&lt;";
  } else if (c == '>') {
    html += "&gt;";
  } else if (c == '"') {
    html += "&quot;";
  } else {
    html += c;
  }
}

}  // namespace breakroom::markup
