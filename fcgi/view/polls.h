// Fills the poll in parts/post.html, and parts/number_poll.html.
#pragma once

#include "fcgi/view/page.h"
#include "lib/forum/polls/polls.h"

namespace breakroom::web {

// Adds the section POLL or NUMBER_POLL, if there are options.
void fill_poll(const Call& call, const View& post, const std::vector<polls::Option>& options);

}  // namespace breakroom::web
