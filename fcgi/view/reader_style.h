// A cached page is the same for all members. A style sheet of the reader's own takes off it what
// will not work for them, and uncovers the words that say why, with no need of the script. It sets
// only the switches that static/style.css reads. A page that lacks it offers too much, which the
// actions then refuse.
#pragma once

#include "fcgi/view/page.h"
#include "lib/app/reading/voices.h"

namespace breakroom::web {

// Links the page to that sheet, if it is a member's. The first thirty threads get rules. Of
// several threads, only the posts of their previews show the member's "same here".
void link_reader_style(const Call& call, const Page& page,
                       const std::vector<ThreadAddress>& threads = {});

// The same for a list of threads, where the sheet also marks those with unread posts.
void link_list_style(const Call& call, const Page& page, const std::vector<ThreadAddress>& threads);
// For a list that shows no posts, and so needs only those marks.
void link_lines_style(const Call& call, const Page& page,
                      const std::vector<ThreadAddress>& threads);
// For a list of any of the board's threads. The sheet marks the latest hundred with unread posts.
void link_catalog_style(const Call& call, const Page& page, const Board& board);

// How many agreements a reply about one whole thread must have room for, to keep its one size. It
// is the thread's posts, rounded up to a thousand.
std::size_t room_for_marks(const std::vector<reading::Voice>& whole_threads);

}  // namespace breakroom::web
