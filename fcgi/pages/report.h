#pragma once

#include "fcgi/visit.h"

namespace breakroom::web {

// Reports the form's `post`, and returns it.
PostRef file_report(Visit& visit);

}  // namespace breakroom::web
