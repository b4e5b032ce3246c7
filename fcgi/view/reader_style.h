// A cached page is the same for all members. A style sheet of the reader's own takes off it what
// will not work for them, and uncovers the words that say why, with no need of the script. It sets
// only the switches that static/style.css reads. A page that lacks it offers too much, which the
// actions then refuse.
#pragma once

#include "fcgi/view/page.h"
#include "lib/forum/posts/ids.h"

namespace breakroom::web {

// Links the page to that sheet, if it is a member's. The first twenty threads get rules.
void link_reader_style(const Call& call, const Page& page,
                       const std::vector<ThreadAddress>& threads = {});

}  // namespace breakroom::web
