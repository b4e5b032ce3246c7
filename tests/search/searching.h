#pragma once

#include "lib/app/search/search.h"
#include "tests/test_site.h"

// Of the site's first board, unless the request names others.
inline breakroom::search::Matches search_in(TestSite& site, breakroom::search::Request request) {
  if (request.scope.boards.empty()) request.scope.boards = {breakroom::BoardId(1)};
  TestSite::Tx tx(site.connection, TestSite::Tx::Mode::kSnapshot);
  return breakroom::search::find(tx, request);
}

// The matches of all pages, as "1/2 1/1 ".
inline std::string found_in(TestSite& site, breakroom::search::Request request) {
  std::string refs;
  for (std::optional<int> page = 1; page;) {
    request.page = *page;
    const auto matches = search_in(site, request);
    for (const auto& match : matches.posts)
      refs += match.thread.str() + "/" + match.post.str() + " ";
    page = matches.next_page;
    if (page)
      request.after = {breakroom::BoardId(1), matches.posts.back().thread,
                       matches.posts.back().post};
  }
  return refs;
}
