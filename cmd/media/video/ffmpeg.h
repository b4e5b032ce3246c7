// Runs ffmpeg or ffprobe, inside the helper's confinement.
#pragma once

#include <string>
#include <vector>

#include "cmd/media/video/movie.h"
#include "lib/base/convert/convert.h"
#include "lib/base/files/descriptor.h"
#include "lib/base/process/process.h"

namespace breakroom::media {

using Options = std::vector<std::string>;

Options operator+(Options first, const Options& second);

const char* demuxer_of(Format format);

// Opens a file of the job with one demuxer, the listed decoders, and no protocol but files.
Options input_options(const std::string& demuxer, const char* file = convert::kInput);

// Opens the movie's file for decoding, with its alpha and without the container's crop. The filters
// apply both, so that every version of FFmpeg gives the same picture.
Options decoding_options(const Movie& movie);

// The threads of a decoder or an encoder. Each holds frames of its own, so a fixed number
// lets the same videos fit the memory limit on any host.
inline constexpr const char* kThreads = "2";

class Ffmpeg {
 public:
  enum class Output { kData, kLog };  // What `read` gives.
  static constexpr std::size_t kPipeBytes = 65'536;

  Ffmpeg(const char* program, const Options& options, Output output = Output::kData);
  ~Ffmpeg();

  // The next bytes of its output; fewer only at the end.
  std::string read(std::size_t count);

  // Returns the rest of its output, or refuses the file if the program failed.
  std::string finish();

  // After `finish`: whether it found that its input stops short.
  bool saw_truncation() const;

 private:
  bool complained(const char* words) const;

  files::Pipe output_;
  files::Pipe errors_;
  Process process_;
  std::string complaints_;
};

}  // namespace breakroom::media
