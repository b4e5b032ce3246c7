#include "cmd/media/video/ffmpeg.h"

#include <csignal>

#include "cmd/media/confine/confine.h"
#include "cmd/media/job_files.h"
#include "lib/base/convert/protocol.h"

namespace breakroom::media {
namespace {

using convert::Cause;

constexpr const char* kDemuxers = "mov,matroska,ogg";
// ffprobe opens a decoder for every track, so a codec that is missing here refuses the file even
// in a track that would be dropped. BMP and GIF are for cover art.
constexpr const char* kVideoDecoders =
    "h264,hevc,vp8,vp9,libvpx,libvpx-vp9,libdav1d,theora,mpeg4,msmpeg4,h263,mpeg1video,mpeg2video,"
    "dvvideo,prores,"
    "dnxhd,qtrle,ffv1,utvideo,huffyuv,ffvhuff,mjpeg,png,bmp,gif";
constexpr const char* kAudioDecoders =
    "aac,opus,vorbis,speex,libspeex,mp3float,mp2,ac3,eac3,dca,truehd,wmav2,flac,alac,wavpack,amrnb,"
    "amrwb,adpcm_ima_qt,adpcm_ima_wav,adpcm_ms,pcm_u8,pcm_s8,pcm_s16le,pcm_s16be,pcm_s24le,"
    "pcm_s24be,pcm_s32le,pcm_s32be,pcm_f32le,pcm_f32be,pcm_f64le,pcm_f64be,pcm_alaw,pcm_mulaw";

}  // namespace

Options operator+(Options first, const Options& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

const char* demuxer_of(Format format) {
  return format == Format::kMp4 ? "mov" : format == Format::kOgg ? "ogg" : "matroska";
}

// Without `unaligned`, FFmpeg 5 leaves a part of what a stream crops off on the left. HEVC has a
// second crop, the default display window, which FFmpeg applies only if asked.
Options input_options(const std::string& demuxer, const char* file) {
  return Options{"-protocol_whitelist", "file", "-format_whitelist", kDemuxers} +
         Options{"-codec_whitelist:v", kVideoDecoders, "-codec_whitelist:a", kAudioDecoders} +
         Options{"-flags", "unaligned", "-apply_defdispwin", "1"} +
         Options{"-threads", kThreads, "-f", demuxer, "-i", file};
}

Options decoding_options(const Movie& movie) {
  const VideoStream& video = movie.video;
  const std::string stream = ":" + std::to_string(video.index);
  Options options;
  // FFmpeg's own decoders pass over an alpha stream.
  if (video.view.alpha_stream) {
    options = {"-c" + stream, video.codec == "vp8" ? "libvpx" : "libvpx-vp9"};
  }
  if (video.cropped_by_ffmpeg) options = options + Options{"-apply_cropping" + stream, "codec"};
  return options + input_options(demuxer_of(movie.format));
}

// The pipe for errors never blocks: what does not fit is dropped, and it is read only at the end.
Ffmpeg::Ffmpeg(const char* program, const Options& options, Output output)
    : output_(files::make_pipe()),
      errors_(files::make_pipe(O_NONBLOCK)),
      process_(
          {.arguments = Options{program, "-v", output == Output::kLog ? "info" : "error"} + options,
           .environment = convert::helper_environment()},
          output_.writer.fd(), (output == Output::kLog ? output_ : errors_).writer.fd()) {
  output_.writer.close();
  errors_.writer.close();
}

Ffmpeg::~Ffmpeg() {
  output_.reader.close();  // The helper may send no signal, but a broken pipe ends the program.
}

std::string Ffmpeg::read(std::size_t count) {
  return read_up_to(output_.reader.fd(), count);
}

std::string Ffmpeg::finish() {
  std::string output;
  for (std::string more; !(more = read(kPipeBytes)).empty();) output += more;
  const int exit_code = process_.wait();
  complaints_ = read_up_to(errors_.reader.fd(), kPipeBytes);

  // FFmpeg can report success after it failed to write a file's end.
  if (complained("No space left on device") || complained("Disk quota exceeded")) {
    throw Refused{Cause::kDiskFull};
  }
  if (exit_code == 128 + SIGXFSZ) throw Refused{Cause::kOutputBytes};
  if (exit_code == 0) return output;
  if (complained("Picture size")) throw Refused{Cause::kVideoPixels};  // Past FFmpeg's ceiling.
  if (complained("not on whitelist")) throw Refused{Cause::kUnsupported};
  if (complained("Cannot allocate memory") || complained("failed to map segment") ||
      complained("malloc of size")) {
    throw Refused{Cause::kMemory};
  }
  // FFmpeg 5 refuses a file with 1, and FFmpeg 7 with the low byte of its error.
  const bool never_ran_or_was_killed = exit_code >= 126 && exit_code <= 128 + SIGSYS;
  throw Refused{never_ran_or_was_killed ? Cause::kHelperFailed : Cause::kBroken};
}

bool Ffmpeg::saw_truncation() const {
  return complained("partial file") || complained("File ended prematurely");
}

bool Ffmpeg::complained(const char* words) const {
  return complaints_.find(words) != std::string::npos;
}

}  // namespace breakroom::media
