// The helper's cage.
#pragma once

#include <functional>

#include "lib/base/convert/protocol.h"

namespace breakroom::media {

// Thrown anywhere in the helper to refuse the file.
struct Refused {
  convert::Cause cause;
};

inline void require_intact(bool holds) {
  if (!holds) throw Refused{convert::Cause::kBroken};
}

inline constexpr const char* kFfmpeg = "/usr/bin/ffmpeg";
inline constexpr const char* kFfprobe = "/usr/bin/ffprobe";

// The whole of a helper's main(): runs `work` in a confined child, prints the reply and returns
// the exit code. If any part of the cage cannot be built, `work` does not run.
int serve(const char* request, const std::function<convert::Result(const convert::Request&)>& work);

}  // namespace breakroom::media
