#include "cmd/media/picture/magick.h"

#include <cstdlib>
#include <system_error>

#include "cmd/media/confine/confine.h"
#include "cmd/media/job_files.h"

namespace breakroom::media {
namespace {

// Debian's policy is not in force, since the helper cannot read /etc. Sizes are checked before
// decoding, and pixels never spill to disk.
constexpr const char* kPolicyText = R"(<policymap>
  <policy domain="delegate" rights="none" pattern="*"/>
  <policy domain="filter" rights="none" pattern="*"/>
  <policy domain="path" rights="none" pattern="@*"/>
  <policy domain="coder" rights="none" pattern="*"/>
  <policy domain="coder" rights="read|write" pattern="{PNG,WEBP}"/>
  <policy domain="coder" rights="read" pattern="{BMP,GIF,JPEG}"/>
  <policy domain="resource" name="disk" value="0"/>
  <policy domain="resource" name="map" value="0"/>
</policymap>
)";

// Cameras write many harmless oddities, which are warnings. So is a JPEG that stops halfway.
bool lost_pixels(const Magick::Exception& warning) {
  for (const auto* each = &warning; each != nullptr; each = each->nested()) {
    const std::string_view text = each->what();
    if (text.find("premature end of data segment") != std::string_view::npos) return true;
  }
  return false;
}

const char* map_of(Channels channels) {
  return channels == Channels::kRgb ? "RGB" : "RGBA";
}

// Without the name of a coder, ImageMagick would pick one by the content.
Magick::Image reader_for(const std::string& coder) {
  Magick::Image image;
  image.fileName(coder + ":");
  image.subRange(1);
  return image;
}

}  // namespace

void start_magick(const MediaLimits& limits) {
  write_file(convert::kPolicy, kPolicyText);
  setenv("MAGICK_CONFIGURE_PATH", ".", 1);
  Magick::InitializeMagick(nullptr);
  // ImageMagick says nothing if it finds no policy, and then allows everything.
  if (MagickCore::IsRightsAuthorized(MagickCore::CoderPolicyDomain, MagickCore::ReadPolicyRights,
                                     "SVG") != MagickCore::MagickFalse) {
    throw std::system_error(EPERM, std::generic_category(), "ImageMagick's policy");
  }
  Magick::ResourceLimits::memory(limits.helper_megabytes << 20);
  Magick::ResourceLimits::thread(std::min<std::uint64_t>(Magick::ResourceLimits::thread(), 4));
}

Magick::Image read_first_frame(const std::string& coder, std::string_view file) {
  Magick::Image image = reader_for(coder);
  try {
    image.read(Magick::Blob(file.data(), file.size()));
  } catch (const Magick::Warning& warning) {
    if (!image.isValid() || lost_pixels(warning)) throw Refused{convert::Cause::kBroken};
  }
  image.quiet(true);
#if MagickLibVersion < 0x700
  // The image retains its reader's warning, and would throw it again at the next step.
  MagickCore::ClearMagickException(&image.image()->exception);
#endif
  return image;
}

Magick::Image read_header(const std::string& coder, std::string_view file) {
  Magick::Image image = reader_for(coder);
  image.quiet(true);
  image.ping(Magick::Blob(file.data(), file.size()));
  return image;
}

Magick::Image image_of(const Raster& raster) {
  Magick::Image image(raster.size.width, raster.size.height, map_of(raster.channels),
                      Magick::CharPixel, raster.bytes.data());
  image.quiet(true);
  image.depth(8);
  return image;
}

Raster raster_of(Magick::Image& image) {
  Raster raster(size_of(image), has_alpha(image) ? Channels::kRgba : Channels::kRgb);
  image.write(0, 0, image.columns(), image.rows(), map_of(raster.channels), Magick::CharPixel,
              raster.bytes.data());
  return raster;
}

Size size_of(const Magick::Image& image) {
  return Size::of(image.columns(), image.rows());
}

bool has_alpha(const Magick::Image& image) {
#if MagickLibVersion < 0x700
  return image.matte();
#else
  return image.alpha();
#endif
}

}  // namespace breakroom::media
