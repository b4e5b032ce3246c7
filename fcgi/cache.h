// Pages that nginx keeps. docs/architecture.md says why a 304 is never wrong.
#pragma once

#include <functional>

#include "fcgi/routes.h"

namespace breakroom::web {

// A page, and the stamp that was read in one snapshot with it. Without one it has only its ETag.
struct Drawn {
  Reply reply;
  std::int64_t modified = 0;
};

using Draw = std::function<Drawn(db::Tx&)>;

// For the path's board or thread. `draw` is not called if nginx has the page already.
Reply cached_board_page(Visit& visit, const Draw& draw);
Reply cached_thread_page(Visit& visit, const Draw& draw);

// For a page that is drawn from all public boards.
Reply cached_site_page(Visit& visit, const Draw& draw);

// For a page that only a new release changes.
Reply cached_fixed_page(const Visit& visit, Reply reply);

// While the database is down: a 304 for a public page that nginx has, unless something was taken
// off its board since it was drawn.
std::optional<Reply> vouch_from_snapshot(Visit& visit, Who who);

}  // namespace breakroom::web
