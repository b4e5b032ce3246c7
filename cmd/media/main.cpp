// The media helper: makes a clean file and a thumbnail of the upload in its working directory.
#include <iostream>

#include "cmd/media/confine/confine.h"
#include "cmd/media/document/document.h"
#include "cmd/media/job_files.h"
#include "cmd/media/picture/magick.h"
#include "cmd/media/picture/picture.h"
#include "cmd/media/sniff.h"
#include "cmd/media/video/video.h"

namespace breakroom::media {
namespace {

convert::Result work(const convert::Request& request) {
  const Format format = sniff(read_input(kSniffBytes));
  if (request.finish) {
    finish_video(format, request.limits);
    return {};
  }

  const auto bytes = static_cast<std::int64_t>(std::filesystem::file_size(convert::kInput));
  start_magick(request.limits);
  if (is_video(format)) {
    if (!request.retouch.is_empty()) throw Refused{convert::Cause::kVideoRetouched};
    if (bytes > request.limits.video_megabytes << 20) throw Refused{convert::Cause::kVideoBytes};
    return prepare_video(format, request.limits, request.mute);
  }
  const bool is_too_large = bytes > request.limits.picture_megabytes << 20;
  if (format == Format::kPdf) {
    if (is_too_large) throw Refused{convert::Cause::kDocumentBytes};
    return prepare_document(read_input(bytes), request.limits, request.retouch);
  }
  if (is_too_large) throw Refused{convert::Cause::kPictureBytes};
  if (request.retouch.last_page_named() > 0) throw Refused{convert::Cause::kNoSuchPage};
  return prepare_picture(format, read_input(bytes), request.limits, request.retouch.all);
}

}  // namespace
}  // namespace breakroom::media

int main(int argc, char** argv) {
  if (argc != 2 || argv[1][0] != '{') {
    std::cerr << "breakroom-media is run by breakroom's workers, once for each upload.\n";
    return 2;
  }
  return breakroom::media::serve(argv[1], breakroom::media::work);
}
