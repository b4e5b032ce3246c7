#pragma once

#include <cstdint>

namespace breakroom {

// The [media] table of the config. A megabyte is 2^20 bytes.
struct MediaLimits {
  std::int64_t picture_megabytes = 30;
  std::int64_t picture_megapixels = 120;
  std::int64_t picture_side = 30'000;
  std::int64_t animation_megapixels = 1000;  // Frames times pixels.
  std::int64_t animation_frames = 10'000;
  std::int64_t video_megabytes = 100;
  std::int64_t video_seconds = 600;
  std::int64_t video_megapixels = 36;      // Limits one frame: 8K fits.
  std::int64_t video_frames = 150'000;     // Ten minutes of slow motion fit.
  std::int64_t helper_megabytes = 3072;    // The helper's memory.
  std::int64_t helper_seconds = 60;        // Limits one file, while its poster waits.
  std::int64_t conversion_seconds = 3600;  // Limits one video, in the background.
  std::int64_t output_megabytes = 400;     // Limits each file that the helper writes.
};

}  // namespace breakroom
