#pragma once

#include "fcgi/view/list_page.h"
#include "lib/people/accounts/invites.h"

namespace breakroom::web {

// The form's `company`, if the invite is to open its boards.
std::optional<std::string> invited_company(const Form& form);

void fill_invites(Page& page, const std::string& path, const Paged<accounts::Invite>& invites);

}  // namespace breakroom::web
