// A PDF becomes pictures of its pages, so nothing but what shows is left of it.
#pragma once

#include <string_view>

#include "lib/base/convert/convert.h"

namespace breakroom::media {

// Writes the pages to the output, and the first one's thumbnail.
convert::Result prepare_document(std::string_view file, const MediaLimits& limits,
                                 const convert::FileRetouch& retouch);

}  // namespace breakroom::media
