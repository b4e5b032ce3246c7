// Blanks, in place in the output, the encoders' names that no option of FFmpeg removes.
#pragma once

namespace breakroom::media {

// In an MP4 with AAC: the filler and data elements that open a frame. The sound stays bit for bit.
void blank_aac_notes();

// In a WebM: the names of the muxer and the writing program.
void blank_webm_notes();

}  // namespace breakroom::media
