#pragma once

#include "fcgi/routes.h"

namespace breakroom::web {

// Refuses anyone else.
void guard(Visit& visit, Who who);

// Refuses a form that another site's page sent.
void require_same_site(const Visit& visit);

}  // namespace breakroom::web
