#pragma once

#include <strings.h>

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

inline bool take(std::string_view& rest, std::string_view start) {
  if (!rest.starts_with(start)) return false;
  rest.remove_prefix(start.size());
  return true;
}

// Takes one of our opening tags, and gives its closing tag, or "".
inline std::string_view take_opening_tag(std::string_view& html) {
  if (take(html, "<em>")) return "</em>";
  if (take(html, "<strong>")) return "</strong>";
  if (take(html, "<del>")) return "</del>";
  if (take(html, "<code>")) return "</code>";
  if (take(html, "<pre>")) return "</pre>";
  if (take(html, R"(<table tabindex="0">)")) return "</table>";
  if (take(html, "<tr>")) return "</tr>";
  for (const std::string end : {">", R"( class="center">)", R"( class="end">)"}) {
    if (take(html, "<th" + end)) return "</th>";
    if (take(html, "<td" + end)) return "</td>";
  }
  if (take(html, R"(<span class="spoiler">)")) return "</span>";
  if (take(html, R"(<span class="greentext">)")) return "</span>";
  const bool quote = take(html, R"(<a href="/)");
  if (!quote) {
    if (!take(html, R"(<a href=")")) return "";
    // A scheme is the same in any case.
    const auto starts_with = [&](std::string_view scheme) {
      return html.size() >= scheme.size() &&
             ::strncasecmp(html.data(), scheme.data(), scheme.size()) == 0;
    };
    if (!starts_with("http://") && !starts_with("https://")) return "</never>";
  }
  html.remove_prefix(std::min(html.find_first_of("\"<>"), html.size()));
  const auto* end = quote ? R"(" class="quote">)" : R"(" rel="nofollow noopener noreferrer">)";
  return take(html, end) ? "</a>" : "</never>";
}

// The text of the HTML, if that is well nested and has no tag or attribute but ours.
inline std::optional<std::string> text_of(std::string_view html) {
  std::string text;
  std::vector<std::string_view> open;
  while (!html.empty()) {
    if (!open.empty() && take(html, open.back())) {
      open.pop_back();
    } else if (const auto closing = take_opening_tag(html); !closing.empty()) {
      if (!open.empty() && (open.back() == "</a>" || open.back() == "</code>")) return std::nullopt;
      open.push_back(closing);
    } else if (take(html, "<br>")) {
      text += '\n';
    } else if (take(html, "&lt;")) {
      text += '<';
    } else if (take(html, "&gt;")) {
      text += '>';
    } else if (take(html, "&amp;")) {
      text += '&';
    } else if (take(html, "&quot;")) {
      text += '"';
    } else if (html.substr(0, 1).find_first_of("<>&\"") == 0) {
      return std::nullopt;
    } else {
      text += html.front();
      html.remove_prefix(1);
    }
  }
  return open.empty() ? std::optional(text) : std::nullopt;
}
