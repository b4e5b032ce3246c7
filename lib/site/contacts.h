// Whether the operator's contacts pages say how to reach whoever runs the site.
#pragma once

#include <set>

#include "lib/base/config/config.h"
#include "lib/base/files/files.h"

namespace breakroom::contacts {

// Lists each language's file, missing or not, that has no mail address, link or phone number.
std::set<files::Path> files_without_contact(const Config& config);

}  // namespace breakroom::contacts
