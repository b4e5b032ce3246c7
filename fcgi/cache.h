// Pages that nginx caches. docs/architecture.md says why a 304 is never wrong.
#pragma once

#include <functional>

#include "fcgi/guard.h"
#include "fcgi/page_copy.h"

namespace breakroom::web {

using Render = std::function<RenderedPage(ReadTx&)>;

// These serve a page of a board, or of the path's thread on it. `render` is not called if nginx or
// another worker has the page already.
Reply cached_board_page(Call& call, const Viewer& viewer, const Board& board, const Render& render);
Reply cached_thread_page(Call& call, const Viewer& viewer, const Board& board,
                         const Render& render);

// A site page shows all boards. A member's has their private ones too, so it is not cached.
using RenderSite = std::function<Reply(ReadTx&, const std::optional<Reader>&)>;
Reply cached_site_page(Call& call, const Viewer& viewer, const RenderSite& render);

// Caches a page that only a new release changes.
Reply cached_fixed_page(const Call& call, Reply reply);

// While the database is down: a 304 for a public page that nginx has, unless something was taken
// off its board since it was rendered.
std::optional<Reply> revalidate_offline(Call& call, Who who);

}  // namespace breakroom::web
