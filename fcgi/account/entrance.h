// What the pages on the way in share.
#pragma once

#include "fcgi/view/page.h"

namespace breakroom::web {

// A page on the way in, with its destination and the warning for a company's network.
Reply show_entrance(const Call& call, const Page& page);

}  // namespace breakroom::web
