// Whose video is converted next.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lib/forum/media/file.h"

namespace breakroom::media {

struct QueuedVideo {
  File file;
  int tries = 0;
  std::vector<std::string> author;  // Two videos that share one of these names have one author.
};

// The index of the waiting video that may start beside the running ones, if any may.
//
// Two run at once. A third starts if its author has neither, and any further one if it is at most
// a quarter of the work of each that runs. That keeps their number small, and with it the memory.
// No author has more than two. The turn goes to the author with the fewest running, and then with
// the least waiting.
std::optional<std::size_t> next_turn(const std::vector<QueuedVideo>& waiting,
                                     const std::vector<QueuedVideo>& running);

}  // namespace breakroom::media
