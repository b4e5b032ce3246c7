#include "cmd/media/picture/jpeg_codec.h"

#include <turbojpeg.h>

#include <array>
#include <memory>

#include "cmd/media/bytes.h"
#include "cmd/media/confine/confine.h"

namespace breakroom::media {
namespace {

using Codec = std::unique_ptr<void, int (*)(tjhandle)>;

Codec codec_of(tjhandle handle) {
  if (handle == nullptr) throw std::bad_alloc();
  return {handle, tjDestroy};
}

// Cameras write these oddities, and the picture is whole. TurboJPEG's own code cannot tell them
// from the rest: after any warning, it calls a fatal error a warning too.
bool is_harmless(std::string_view complaint) {
  constexpr std::array kOddities{"extraneous bytes", "Invalid SOS parameters", "JFIF revision",
                                 "Adobe color transform", "Inconsistent progression"};
  return std::ranges::any_of(
      kOddities, [&](const char* words) { return complaint.find(words) != complaint.npos; });
}

}  // namespace

Raster decode_jpeg(std::string_view file, Size size) {
  // With an end marker supplied, a file that lacks only that is whole, and one cut short is not.
  const std::string ended = std::string(file) + "\xFF\xD9";
  const Codec codec = codec_of(tjInitDecompress());
  Raster rgb(size, Channels::kRgb);
  if (tjDecompress2(codec.get(), unsigned_data(ended), ended.size(), rgb.bytes.data(),
                    static_cast<int>(size.width), 0, static_cast<int>(size.height), TJPF_RGB,
                    TJFLAG_ACCURATEDCT | TJFLAG_LIMITSCANS) != 0) {
    const std::string_view complaint = tjGetErrorStr2(codec.get());
    if (complaint.starts_with("Insufficient memory")) throw std::bad_alloc();
    if (!is_harmless(complaint)) throw Refused{convert::Cause::kBroken};
  }
  return rgb;
}

std::string encode_jpeg(const Raster& rgb, int quality, Chroma chroma) {
  const Codec codec = codec_of(tjInitCompress());
  unsigned char* bytes = nullptr;
  unsigned long length = 0;
  const int status =
      tjCompress2(codec.get(), rgb.bytes.data(), static_cast<int>(rgb.size.width), 0,
                  static_cast<int>(rgb.size.height), TJPF_RGB, &bytes, &length,
                  chroma == Chroma::kFull ? TJSAMP_444 : TJSAMP_420, quality, TJFLAG_ACCURATEDCT);
  // After a failure `bytes` may point to a buffer that TurboJPEG has already outgrown and freed.
  if (status != 0) throw std::bad_alloc();
  const std::unique_ptr<unsigned char, void (*)(unsigned char*)> owner(bytes, tjFree);
  return {reinterpret_cast<const char*>(bytes), length};
}

}  // namespace breakroom::media
