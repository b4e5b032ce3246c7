#pragma once

#include "fcgi/view/page.h"
#include "lib/moderation/sanctions.h"

namespace breakroom::web {

// Fills parts/sanction.html.
void fill_sanction(const Call& call, const View& view, const sanctions::Sanction& sanction);

// Shows the member's sanctions, each ban with its appeal form.
void fill_own_sanctions(const Call& call, const Page& page, const Member& member);

// Tells a member why their posts may be held.
void fill_probation(const Call& call, const Page& page, const Member& member);

}  // namespace breakroom::web
