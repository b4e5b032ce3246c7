// Fills the poll in parts/post.html, parts/number_poll.html and answer.html, and
// parts/response.html.
#pragma once

#include "fcgi/view/page.h"
#include "lib/forum/polls/number_counts.h"
#include "lib/forum/polls/response.h"

namespace breakroom::web {

// Adds the section POLL or NUMBER_POLL, if there are options.
void fill_poll(const Call& call, const View& post, const std::vector<polls::Option>& options);

// Fills a number poll's form with what was typed, and with how that was understood.
void fill_answer_form(const Call& call, const View& form, const std::vector<polls::Option>& options,
                      const std::optional<polls::Answer>& understood);

void fill_response(const Call& call, const View& item, const polls::Response& response);

}  // namespace breakroom::web
