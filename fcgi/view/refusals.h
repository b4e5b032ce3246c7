#pragma once

#include <functional>

#include "fcgi/call.h"

namespace breakroom::web {

// Sends the call's refusal as JSON under /api, and else as the page that `again` renders, or a
// plain one. Either page returns what was typed.
Reply refused(Call& call, const std::function<Reply()>& again);

// The path of the page that the request came from, or nothing.
std::string referring_page(const Call& call);

// Returns the referring page if a GET can fetch it, and else the front page.
std::string page_of_form(const Call& call);

}  // namespace breakroom::web
