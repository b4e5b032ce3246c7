// Turns an upload into a clean file and a thumbnail, by running the confined media helper.
#pragma once

#include <cstdint>
#include <filesystem>
#include <stop_token>
#include <string>
#include <vector>

#include "lib/base/config/media_limits.h"
#include "lib/base/convert/retouch.h"

namespace breakroom::convert {

struct Helper {
  std::filesystem::path program;  // breakroom-media
  MediaLimits limits;
};

// The files in a job's folder, which is all that the helper can read of ours, or write.
inline constexpr const char* kInput = "input";
inline constexpr const char* kOutput = "output";
inline constexpr const char* kThumb = "thumb";

// A document's pages are JPEGs. The helper writes them to kOutput, one after another.
struct Page {
  int width = 0;
  int height = 0;
  std::int64_t bytes = 0;
};

// Where `prepare` leaves the page at that index. The first is kOutput.
std::string output_of_page(std::size_t index);

struct Result {
  std::string extension;        // jpg, png, gif, webp, mp4 or webm; of the final file if `pending`
  std::string thumb_extension;  // jpg, png or webp
  int width = 0;                // The size is as displayed.
  int height = 0;
  int thumb_width = 0;  // In CSS pixels: the file has up to twice as many.
  int thumb_height = 0;
  std::int64_t duration_ms = 0;  // Only a video has one.
  bool pending = false;          // kOutput is not for browsers yet: it is `finish_video`'s input.
  std::vector<Page> pages;       // Only a document has them. The rest describes the first.
};

// Reads kInput in `job`, and leaves kOutput and kThumb there as regular files. `mute` drops the
// sound. A refusal has `shown_name` as its `file` argument; the helper never learns the name.
// A video is refused if it comes with a retouch.
Result prepare(const Helper& helper, const std::filesystem::path& job,
               const std::string& shown_name, bool mute, const FileRetouch& retouch = {});

// Reads a pending video as kInput in `job`, and leaves kOutput there, in the format and size that
// `prepare` announced. It may take minutes. Refuses as `prepare` does, and at once on `stop`.
void finish_video(const Helper& helper, const std::filesystem::path& job,
                  const std::stop_token& stop = {});

}  // namespace breakroom::convert
