// The form at /mod/post.
#pragma once

#include "fcgi/http/form.h"
#include "lib/app/moderation/moderation.h"

namespace breakroom::web {

// The `act` that only shows what `black_out` would do.
inline constexpr std::string_view kPreviewBlackOut = "preview_black_out";

std::vector<PostRef> chosen_posts(const Form& form);

// Each field `also` is a post, a space, and a near match to black out in it.
actions::PostActRequest post_request(const Form& form);

// The id of its case in the queue.
std::string case_anchor(const PostRef& post);

}  // namespace breakroom::web
