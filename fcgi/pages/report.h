#pragma once

#include "fcgi/http/form.h"
#include "lib/moderation/reports.h"

namespace breakroom::web {

// Reads the form's `reason` and `note`.
reports::Report report_of(const Form& form);

}  // namespace breakroom::web
