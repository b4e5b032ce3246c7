#pragma once

#include <set>
#include <string>
#include <string_view>

#include "lib/prose/markup/markup.h"

// Links a quote as in thread 7 of board b, on a site with four posts.
inline std::string link_in_b7(const breakroom::markup::Quote& quote) {
  const std::set<std::string> posts{"/b/7#p1", "/b/7#p2", "/b/3#p1", "/job/5#p4"};
  const std::string path = "/" + (quote.board.empty() ? "b" : quote.board) + "/" +
                           std::to_string(quote.thread.value_or(7)) + "#p" +
                           std::to_string(quote.post);
  return posts.contains(path) ? path : "";
}

// The HTML of typed text, with no attribute on a link but its href.
inline std::string posted(std::string_view typed) {
  std::string html = breakroom::markup::render(breakroom::markup::to_source(typed), link_in_b7);
  for (const std::string_view extra :
       {R"( class="quote")", R"( rel="nofollow noopener noreferrer")"}) {
    for (auto at = html.find(extra); at != std::string::npos; at = html.find(extra, at)) {
      html.erase(at, extra.size());
    }
  }
  return html;
}
