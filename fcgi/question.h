// The page that asks before an act which cannot be undone. See lib/app/consent.h.
#pragma once

#include "fcgi/call.h"
#include "fcgi/http/reply.h"
#include "lib/app/consent.h"

namespace breakroom::web {

// Leads to a step whose button sends the same form again, with the consent. A program gets an error
// with that consent in it.
Reply ask(Call& call, const Question& question);

}  // namespace breakroom::web
