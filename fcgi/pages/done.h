// The page that says only that a form has worked.
#pragma once

#include "fcgi/call.h"

namespace breakroom::web {

// Uses a step, as the address must not say what was sent, or about which post. `back` may be empty.
Reply redirect_to_done(Call& call, PhraseKey title, PhraseKey notice, const std::string& back);

}  // namespace breakroom::web
