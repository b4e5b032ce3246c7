#pragma once

#include "fcgi/view/page.h"
#include "lib/accounts/invites.h"

namespace breakroom::web {

void fill_invites(const Page& page, const std::vector<accounts::Invite>& invites);

}  // namespace breakroom::web
