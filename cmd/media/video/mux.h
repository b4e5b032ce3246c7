// Writes the output with one picture stream, at most one sound stream, and nothing else.
#pragma once

#include "cmd/media/video/plan.h"
#include "lib/base/config/media_limits.h"

namespace breakroom::media {

// Copies the streams into a container of the upload's family, so that their turn and timing stay. A
// tag stores the view.
void write_intermediate(const Movie& movie);

// Copies or converts the streams, as planned, into a file for browsers with its index in front.
void write_final(const Movie& movie, const Plan& plan, const MediaLimits& limits);

}  // namespace breakroom::media
