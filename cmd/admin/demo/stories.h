#pragma once

#include "lib/base/files/files.h"
#include "lib/store/context.h"

namespace breakroom::demo {

// Publishes the threads of a file such as threads.toml, with no authors, dated back from now. Their
// boards must exist, and their pictures lie in the folder `pictures` beside it.
void publish_stories(const Context& context, const files::Path& file);

}  // namespace breakroom::demo
