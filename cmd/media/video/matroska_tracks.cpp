// The elements are those of RFC 9559.
#include <bit>

#include "cmd/media/bytes.h"
#include "cmd/media/video/tracks.h"

namespace breakroom::media {
namespace {

enum class ElementId : std::uint32_t {
  kSegment = 0x18538067,
  kTracks = 0x1654AE6B,
  kTrackEntry = 0xAE,
  kTrackType = 0x83,
  kCodecId = 0x86,
  kFlagEnabled = 0xB9,
  kVideo = 0xE0,
  kAlphaMode = 0x53C0,
  kStereoMode = 0x53B8,
  kPixelWidth = 0xB0,
  kPixelHeight = 0xBA,
  kPixelCropBottom = 0x54AA,
  kPixelCropTop = 0x54BB,
  kPixelCropLeft = 0x54CC,
  kPixelCropRight = 0x54DD,
  kDisplayWidth = 0x54B0,
  kDisplayHeight = 0x54BA,
  kDisplayUnit = 0x54B2,
};

// Takes an id or a length off `bytes`. The zeros that it starts with count its further bytes.
std::string_view take_number(std::string_view& bytes) {
  if (bytes.empty()) return {};
  const std::size_t length = std::countl_zero(static_cast<std::uint8_t>(bytes[0])) + 1;
  if (length > 8 || length > bytes.size()) return {};
  const std::string_view number = bytes.substr(0, length);
  bytes.remove_prefix(length);
  return number;
}

std::uint64_t unsigned_value(std::string_view bytes) {
  std::uint64_t value = 0;
  for (const char byte : bytes) value = value << 8 | static_cast<std::uint8_t>(byte);
  return value;
}

// Takes elements off `elements` up to the next with that id, and returns its body.
std::optional<std::string_view> take_element(std::string_view& elements, ElementId wanted) {
  while (true) {
    const std::string_view id = take_number(elements);
    const std::string_view length = take_number(elements);
    if (id.empty() || length.empty()) return std::nullopt;
    // A live recording does not know its length, and sets every bit.
    const std::uint64_t unknown = (std::uint64_t{1} << 7 * length.size()) - 1;
    const std::uint64_t count = unsigned_value(length) & unknown;
    const std::string_view body = count == unknown ? elements : elements.substr(0, count);
    elements.remove_prefix(body.size());
    if (unsigned_value(id) == static_cast<std::uint32_t>(wanted)) return body;
  }
}

std::string_view first_element(std::string_view elements, ElementId id) {
  return take_element(elements, id).value_or("");
}

// FFmpeg takes the last of an element that is repeated.
std::int64_t value_in(std::string_view elements, ElementId id, std::int64_t otherwise = 0) {
  constexpr std::uint64_t kCeiling = 1 << 30;  // Sums and products stay in range.
  std::int64_t value = otherwise;
  while (const auto body = take_element(elements, id)) {
    if (body->empty()) continue;
    value = static_cast<std::int64_t>(std::min(unsigned_value(*body), kCeiling));
  }
  return value;
}

// A program that adds a crop often leaves the display size at that of the whole frame.
double cropped_pixel_aspect(std::string_view video, Size stated, Size kept) {
  using enum ElementId;
  const Size displayed{value_in(video, kDisplayWidth, kept.width),
                       value_in(video, kDisplayHeight, kept.height)};
  if (displayed.pixels() == 0 || displayed == stated) return 1;
  return displayed.shape() / kept.shape();
}

Track track_entry(std::string_view entry) {
  using enum ElementId;
  const std::string_view video = first_element(entry, kVideo);
  Track track{.enabled = value_in(entry, kFlagEnabled, 1) != 0,
              .stated = {value_in(video, kPixelWidth), value_in(video, kPixelHeight)},
              .declares_alpha = value_in(video, kAlphaMode) != 0,
              .stereoscopic = value_in(video, kStereoMode) != 0};
  const std::int64_t left = value_in(video, kPixelCropLeft);
  const std::int64_t top = value_in(video, kPixelCropTop);
  const Size kept{track.stated.width - left - value_in(video, kPixelCropRight),
                  track.stated.height - top - value_in(video, kPixelCropBottom)};
  if (kept == track.stated) return track;
  track.masked = kept.width <= 0 || kept.height <= 0;
  if (track.masked) return track;
  track.crop = {left, top, kept};
  constexpr int kUnknownUnit = 4;
  if (value_in(video, kDisplayUnit) != kUnknownUnit) {
    track.pixel_aspect = cropped_pixel_aspect(video, track.stated, kept);
  }
  return track;
}

// Picture, sound, subtitles or metadata.
bool becomes_stream(std::string_view entry) {
  const std::int64_t type = value_in(entry, ElementId::kTrackType);
  return (type == 1 || type == 2 || type == 0x11 || type == 0x21) &&
         !first_element(entry, ElementId::kCodecId).empty();
}

}  // namespace

std::vector<Track> matroska_tracks(std::string_view file) {
  using enum ElementId;
  std::string_view entries = first_element(first_element(file, kSegment), kTracks);
  std::vector<Track> tracks;
  while (const auto entry = take_element(entries, kTrackEntry)) {
    if (tracks.size() == kMostTracks) break;
    if (becomes_stream(*entry)) tracks.push_back(track_entry(*entry));
  }
  return tracks;
}

}  // namespace breakroom::media
