// Blanks, in place in the output, the notes that no option of FFmpeg removes.
#pragma once

#include "cmd/media/video/movie.h"

namespace breakroom::media {

// Blanks the filler and data elements that open an MP4's AAC frames. The sound stays bit for bit.
void blank_aac_notes();

// Blanks the names that FFmpeg gives for itself and its encoders in a final file.
void blank_container_notes();

// Blanks the tags and notes in the codecs' own headers, in an intermediate with its index in front.
void blank_codec_header_notes(const Movie& movie);

}  // namespace breakroom::media
