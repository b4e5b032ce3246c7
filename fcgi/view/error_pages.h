#pragma once

#include "fcgi/view/template_set.h"

namespace breakroom::web {

// The pages that nginx sends by itself, when it refuses or no worker replies. They are files in the
// media directory, named STATUS.VIEW.html and STATUS.json.
void write_error_pages(const Config& config, const TemplateSet& templates);

}  // namespace breakroom::web
