#pragma once

#include "lib/app/search/search.h"
#include "lib/moderation/access/place.h"
#include "tests/test_site.h"

// Of the site's first board, unless the request names others.
inline breakroom::search::Matches search_in(TestSite& site, breakroom::search::Request request) {
  if (request.scope.boards.empty()) request.scope.boards = {breakroom::BoardId(1)};
  return query(site.context, breakroom::search::find, request);
}

// The matches of all pages, as "1/2 1/1 ".
inline std::string found_in(TestSite& site, breakroom::search::Request request) {
  std::string refs;
  for (std::optional<int> page = 1; page;) {
    request.page = *page;
    const auto matches = search_in(site, request);
    for (const auto& match : matches.posts)
      refs += match.post.thread.str() + "/" + match.post.post.str() + " ";
    page = matches.next_page;
    if (page)
      request.after =
          query(site.context, breakroom::access::require_place, matches.posts.back().post).post;
  }
  return refs;
}
