// The queue of videos to convert, which is the rows of `files` in that state.
#pragma once

#include <map>

#include "lib/base/config/config.h"
#include "lib/store/context.h"
#include "lib/store/db/db.h"

namespace breakroom::media {

class VideoConverter {
 public:
  // Converts the shortest video that nobody else is converting. Returns false if there is none.
  // A video fails for good once the helper has refused it three times; a restart is not one. Any
  // other failure may be the host's, and mended: that video is reported, and waits for a later
  // call.
  bool convert_next(const Context& context);

  bool has_passed_over_any() const { return !retry_at_.empty(); }

 private:
  std::map<std::string, std::chrono::steady_clock::time_point> retry_at_;  // By the file's name.
};

}  // namespace breakroom::media
