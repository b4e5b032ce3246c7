// Blanks, in place in the output, the notes that no option of FFmpeg removes.
#pragma once

#include "cmd/media/video/movie.h"

namespace breakroom::media {

// In an MP4 with AAC: the filler and data elements that open a frame. The sound stays bit for bit.
void blank_aac_notes();

// In a final file: the names that FFmpeg gives for itself and its encoders.
void blank_container_notes();

// In an intermediate with its index in front: the tags and notes inside the codecs' own headers.
void blank_codec_header_notes(const Movie& movie);

}  // namespace breakroom::media
