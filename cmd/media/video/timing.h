// How long a video lasts and what its edit list hides, as its packets tell.
#pragma once

#include <vector>

#include "cmd/media/video/movie.h"

namespace breakroom::media {

struct Packet {
  double start = 0;
  double seconds = 0;
  bool hidden = false;  // An edit list hides it.
};

// Fills in the movie's length, frames and trims, and drops a sound that has no packets. Each list
// is in the order of decoding. Refuses a movie in which no frame shows.
void measure(Movie& movie, std::vector<Packet> frames, const std::vector<Packet>& audio,
             double stated_seconds);

}  // namespace breakroom::media
