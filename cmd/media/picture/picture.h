// Each of these checks the header against the limits, then writes the output and the thumbnail.
// `file` is the whole upload.
#pragma once

#include <string_view>

#include "cmd/media/sniff.h"
#include "lib/base/convert/convert.h"

namespace breakroom::media {

convert::Result prepare_picture(Format format, std::string_view file, const MediaLimits& limits,
                                const convert::Retouch& retouch);

convert::Result prepare_jpeg(std::string_view file, const MediaLimits& limits,
                             const convert::Retouch& retouch);
convert::Result prepare_png(std::string_view file, const MediaLimits& limits,
                            const convert::Retouch& retouch);
convert::Result prepare_gif(std::string_view file, const MediaLimits& limits,
                            const convert::Retouch& retouch);
convert::Result prepare_webp(std::string_view file, const MediaLimits& limits,
                             const convert::Retouch& retouch);
convert::Result prepare_heic(std::string_view file, const MediaLimits& limits,
                             const convert::Retouch& retouch);
convert::Result prepare_avif(std::string_view file, const MediaLimits& limits,
                             const convert::Retouch& retouch);

}  // namespace breakroom::media
