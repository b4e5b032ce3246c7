// GIF, recoded a row at a time through giflib. Patches, palettes, disposal and delays stay as they
// are, so a long screen recording loses nothing and needs no memory to speak of.
#include <array>
#include <vector>

#include "cmd/media/confine/confine.h"
#include "cmd/media/job_files.h"
#include "cmd/media/picture/animation.h"
#include "cmd/media/picture/budget.h"
#include "cmd/media/picture/encode.h"
#include "cmd/media/picture/gif_player.h"
#include "cmd/media/picture/gif_reader.h"
#include "cmd/media/picture/picture.h"

namespace breakroom::media {
namespace {

struct Survey {
  Size screen;  // What shows.
  Size canvas;  // Grown to hold each frame that reaches beyond the screen.
  std::optional<std::uint16_t> repeats;
  std::int64_t frames = 0;
};

// A GIF does not state its number of frames, so this counts them without decoding any.
Survey survey(std::string_view file, const MediaLimits& limits) {
  GifReader reader(file);
  Size screen{reader.gif()->SWidth, reader.gif()->SHeight};
  Size canvas = screen;
  if (canvas.pixels() > 0) check_budget(canvas, 1, limits);
  std::int64_t frames = 0;
  while (reader.next_frame()) {
    const GifImageDesc& frame = reader.gif()->Image;
    canvas.width = std::max<std::int64_t>(canvas.width, frame.Left + frame.Width);
    canvas.height = std::max<std::int64_t>(canvas.height, frame.Top + frame.Height);
    check_budget(canvas, ++frames, limits);
    if (screen.pixels() == 0) screen = canvas;  // Browsers then go by the first frame.
    reader.skip_pixels();
  }
  require_intact(frames > 0);
  return {screen, canvas, reader.repeats(), frames};
}

void write_repeats(GifFileType* out, std::uint16_t repeats) {
  const std::array<int, 3> numbers{1, repeats & 0xFF, repeats >> 8};
  const std::string block(numbers.begin(), numbers.end());
  require_intact(EGifPutExtensionLeader(out, APPLICATION_EXT_FUNC_CODE) &&
                 EGifPutExtensionBlock(out, 11, "NETSCAPE2.0") &&
                 EGifPutExtensionBlock(out, 3, block.data()) && EGifPutExtensionTrailer(out));
}

void copy_frame(const GifReader& reader, GifFileType* out) {
  std::array<GifByteType, 4> control{};
  EGifGCBToExtension(&reader.control(), control.data());
  require_intact(EGifPutExtension(out, GRAPHICS_EXT_FUNC_CODE, control.size(), control.data()));

  const GifImageDesc& frame = reader.gif()->Image;
  const ColorMapObject* palette = frame.ColorMap ? frame.ColorMap : reader.gif()->SColorMap;
  require_intact(palette != nullptr);
  // Some optimisers put the transparent index past the palette, where giflib cannot write it.
  std::array<GifColorType, 256> colours{};
  std::copy_n(palette->Colors, palette->ColorCount, colours.begin());
  const ColorMapObject padded{.ColorCount = 256, .BitsPerPixel = 8, .Colors = colours.data()};
  const bool fits = reader.control().TransparentColor < palette->ColorCount;
  require_intact(EGifPutImageDesc(out, frame.Left, frame.Top, frame.Width, frame.Height,
                                  frame.Interlace, fits ? frame.ColorMap : &padded));

  std::vector<GifPixelType> row(frame.Width);
  for (int y = 0; y < frame.Height; ++y) {
    require_intact(DGifGetLine(reader.gif(), row.data(), frame.Width) &&
                   EGifPutLine(out, row.data(), frame.Width));
  }
}

int append(GifFileType* gif, const GifByteType* bytes, int count) {
  static_cast<std::string*>(gif->UserData)->append(reinterpret_cast<const char*>(bytes), count);
  return count;
}

std::string recode(std::string_view file, const Survey& found) {
  GifReader reader(file);
  std::string bytes;
  int error = 0;
  std::unique_ptr<GifFileType, void (*)(GifFileType*)> out(
      EGifOpen(&bytes, append, &error), [](GifFileType* gif) { EGifCloseFile(gif, nullptr); });
  require_intact(out != nullptr);
  EGifSetGifVersion(out.get(), true);
  require_intact(EGifPutScreenDesc(out.get(), static_cast<int>(found.canvas.width),
                                   static_cast<int>(found.canvas.height), 8, 0,
                                   reader.gif()->SColorMap));
  if (found.repeats) write_repeats(out.get(), *found.repeats);
  while (reader.next_frame()) copy_frame(reader, out.get());
  out.reset();  // Writes the trailer.
  return bytes;
}

Raster first_frame_on(Size canvas, std::string_view file) {
  Magick::Image frame = read_first_frame("GIF", file);
  if (size_of(frame) == canvas) return raster_of(frame);
  const MagickCore::RectangleInfo place = frame.constImage()->page;
  Magick::Image whole = image_of(Raster(canvas, Channels::kRgba));
  whole.composite(frame, place.x, place.y, Magick::OverCompositeOp);
  return raster_of(whole);
}

// Redraws a GIF that must lose pixels. A palette may have no black, and would retain the colours of
// what was lost. So the result is no GIF.
convert::Result redraw_gif(std::string_view file, const Survey& found, const Look& look) {
  const auto on_screen = [&](const Raster& frame) { return part_of(frame, 0, 0, found.screen); };
  convert::Result result;
  if (found.frames == 1) {
    play_gif(file, found.canvas, [&](const Raster& frame, int /*milliseconds*/) {
      result = prepare_still(on_screen(frame), look, Fidelity::kLossless);
    });
    return result;
  }
  const int plays = found.repeats == 0 ? 0 : found.repeats.value_or(0) + 1;
  Animation animation({.size = found.screen, .plays = plays, .lossless = true, .look = look});
  play_gif(file, found.canvas, [&](const Raster& frame, int milliseconds) {
    animation.add(on_screen(frame), milliseconds);
  });
  return animation.finish();
}

}  // namespace

convert::Result prepare_gif(std::string_view file, const MediaLimits& limits,
                            const convert::Retouch& retouch) {
  const Survey found = survey(file, limits);
  if (!retouch.is_empty() || found.canvas != found.screen) {
    return redraw_gif(file, found, {.retouch = retouch});
  }
  const std::string clean = recode(file, found);
  write_file(convert::kOutput, clean);
  convert::Result result = write_thumbnail(first_frame_on(found.canvas, clean), found.canvas);
  result.extension = "gif";
  return result;
}

}  // namespace breakroom::media
