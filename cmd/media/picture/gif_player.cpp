#include "cmd/media/picture/gif_player.h"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "cmd/media/confine/confine.h"
#include "cmd/media/picture/gif_reader.h"

namespace breakroom::media {
namespace {

// Lists the frame's rows in the order in which the file has them.
std::vector<int> rows_of(const GifImageDesc& frame) {
  using Passes = std::vector<std::pair<int, int>>;
  const Passes passes = frame.Interlace ? Passes{{0, 8}, {4, 8}, {2, 4}, {1, 2}} : Passes{{0, 1}};
  std::vector<int> rows;
  for (const auto& [first, step] : passes) {
    for (int y = first; y < frame.Height; y += step) rows.push_back(y);
  }
  return rows;
}

void draw_patch(const GifReader& reader, Raster& canvas) {
  const GifImageDesc& frame = reader.gif()->Image;
  const ColorMapObject* palette = frame.ColorMap ? frame.ColorMap : reader.gif()->SColorMap;
  require_intact(palette != nullptr && frame.Width > 0 && frame.Height > 0);
  std::vector<GifPixelType> row(frame.Width);
  for (const int y : rows_of(frame)) {
    require_intact(DGifGetLine(reader.gif(), row.data(), frame.Width));
    for (int x = 0; x < frame.Width; ++x) {
      if (row[x] == reader.control().TransparentColor || row[x] >= palette->ColorCount) continue;
      const GifColorType& colour = palette->Colors[row[x]];
      std::ranges::copy(std::array<std::uint8_t, 4>{colour.Red, colour.Green, colour.Blue, 255},
                        canvas.at(frame.Left + x, frame.Top + y));
    }
  }
}

}  // namespace

void play_gif(std::string_view file, Size size, const std::function<void(Raster, int)>& show) {
  GifReader reader(file);
  Raster canvas(size, Channels::kRgba);
  while (reader.next_frame()) {
    const int disposal = reader.control().DisposalMode;
    auto before = disposal == DISPOSE_PREVIOUS ? std::optional(canvas) : std::nullopt;
    draw_patch(reader, canvas);
    show(canvas, reader.control().DelayTime * 10);
    if (before) canvas = std::move(*before);
    const GifImageDesc& frame = reader.gif()->Image;
    for (int y = 0; disposal == DISPOSE_BACKGROUND && y < frame.Height; ++y)
      std::fill_n(canvas.at(frame.Left, frame.Top + y), frame.Width * 4, 0);
  }
}

}  // namespace breakroom::media
