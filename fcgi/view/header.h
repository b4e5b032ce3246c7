// What the top of each page says about its reader: their links, and the boards one tap away.
#pragma once

#include "fcgi/guard.h"
#include "fcgi/view/page.h"

namespace breakroom::web {

// The version of a cached page that nginx asks for. It goes by the cookies, which it cannot check,
// so anyone can ask for any.
Role claimed_role(const Request& request);

// Returns the role for a page that is not cached. It asks no database, and grants nothing.
Role checked_role(const Call& call);

// The boards that the header of a cached page names: those that all its readers may read.
std::vector<const Board*> shared_boards(const Call& call, const freshness::Directory& directory);

// The boards that a member's own header names.
std::vector<const Board*> readers_boards(const Call& call, const std::optional<Reader>& reader,
                                         const freshness::Directory& directory);

// Sets ON_BOARD to the board's name, and ON_BOARD_TITLE to what a page calls it. The caller has
// checked that its reader may know of that board.
void name_board(const Call& call, const View& view, const std::string& name);

void fill_header(const Call& call, const View& view);

}  // namespace breakroom::web
