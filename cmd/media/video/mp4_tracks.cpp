// The boxes are those of ISO/IEC 14496-12 and of the QuickTime file format.
#include <initializer_list>

#include "cmd/media/aperture.h"
#include "cmd/media/boxes.h"
#include "cmd/media/bytes.h"
#include "cmd/media/video/tracks.h"

namespace breakroom::media {
namespace {

std::string_view body_at(std::string_view boxes, std::initializer_list<std::string_view> path) {
  for (const std::string_view type : path) boxes = box_body(find_box(boxes, type));
  return boxes;
}

// Version 1 of a movie's or a track's header has three times of 64 bits, not 32.
std::size_t time_bytes(std::string_view header) {
  return big_endian(header, 0, 1) == 1 ? 24 : 12;
}

// Reads two numbers in 16.16 fixed point.
Size fixed_point_size(std::string_view body, std::size_t at) {
  return {big_endian(body, at, 2), big_endian(body, at + 4, 2)};
}

// The boxes in a picture's description may follow a palette that states no length, so they are
// searched for. Returns all that follows the type.
std::optional<std::string_view> extension(std::string_view description, std::string_view type) {
  constexpr std::size_t kFixedFields = 78;
  const std::size_t at = description.find(type, kFixedFields);
  if (at == std::string_view::npos) return std::nullopt;
  return description.substr(at + type.size());
}

Track described_by(std::string_view description) {
  Track track{.stated = {big_endian(description, 24, 2), big_endian(description, 26, 2)},
              .stereoscopic = extension(description, "vexu").has_value()};
  if (const auto box = extension(description, "clap")) {
    Aperture aperture{};
    for (std::size_t i = 0; i < aperture.size(); ++i) aperture.at(i) = big_endian(*box, 4 * i, 4);
    track.crop = pixels_inside(aperture, track.stated);
    track.masked = !track.crop || box->find("clap") != std::string_view::npos;
  }
  if (extension(description, "almo")) track.masked = true;  // Apple's HEVC with alpha.
  return track;
}

bool is_cropped(const Track& track) {
  return track.crop && track.crop->size != track.stated;
}

// QuickTime's clean size, if smaller than the production size, does not say which part it is.
bool has_smaller_clean_size(std::string_view trak) {
  const std::string_view clean = body_at(trak, {"tapt", "clef"});
  const std::string_view production = body_at(trak, {"tapt", "prof"});
  if (clean.empty() || production.empty()) return false;
  return !fixed_point_size(production, 4).fits(fixed_point_size(clean, 4));
}

// Returns a track's sample descriptions, without the head of their list.
std::string_view descriptions_of(std::string_view trak) {
  const std::string_view list = body_at(trak, {"mdia", "minf", "stbl", "stsd"});
  return list.substr(std::min<std::size_t>(list.size(), 8));
}

Track picture_track(std::string_view trak, Size displayed) {
  std::string_view rest = descriptions_of(trak);
  const std::string_view first = box_body(take_box(rest));
  Track track = described_by(first);
  for (std::string_view box; !(box = take_box(rest)).empty();) {
    if (box_body(box) == first) continue;
    const Track other = described_by(box_body(box));
    track.redescribed = true;
    track.masked |= other.masked || ((is_cropped(track) || is_cropped(other)) &&
                                     (other.crop != track.crop || other.stated != track.stated));
  }
  track.masked |= !is_cropped(track) && has_smaller_clean_size(trak);
  if (track.crop && displayed.pixels() > 0 && displayed != track.stated &&
      !extension(first, "pasp")) {
    track.pixel_aspect = displayed.shape() / track.crop->size.shape();
  }
  return track;
}

// A clipping region or a matte, in a movie or in a track.
bool has_mask(std::string_view boxes) {
  return !find_box(boxes, "clip").empty() || !find_box(boxes, "matt").empty();
}

// A track that holds the transparency of another.
bool is_alpha_track(std::string_view trak) {
  const std::string_view role = extension(descriptions_of(trak), "auxi").value_or("");
  return role.find("auxiliary:alpha") != std::string_view::npos ||
         role.find("hevc:2015:auxid:1") != std::string_view::npos;
}

Track track_in(std::string_view trak) {
  const std::string_view header = body_at(trak, {"tkhd"});
  const std::size_t layer_at = 20 + time_bytes(header);
  const std::string_view handler = body_at(trak, {"mdia", "hdlr"}).substr(8, 4);
  Track track;
  if (handler == "vide") track = picture_track(trak, fixed_point_size(header, layer_at + 44));
  // FFmpeg takes a depth map for a picture too, by its codec.
  track.enabled = (big_endian(header, 3, 1) & 1) != 0 && (handler == "vide" || handler == "soun");
  track.layer = static_cast<std::int16_t>(big_endian(header, layer_at, 2));
  track.silent = big_endian(header, layer_at + 4, 2) == 0;
  track.masked |= has_mask(trak);
  return track;
}

}  // namespace

std::vector<Track> mp4_tracks(std::string_view file) {
  const std::string_view moov = body_at(file, {"moov"});
  const std::string_view header = body_at(moov, {"mvhd"});
  if (header.empty()) return {};
  bool masked = has_mask(moov);
  std::vector<Track> tracks;
  for (std::string_view rest = moov; tracks.size() < kMostTracks;) {
    const std::string_view box = take_box(rest);
    if (box.empty()) break;
    if (box.substr(4, 4) != "trak") continue;
    tracks.push_back(track_in(box_body(box)));
    masked |= is_alpha_track(box_body(box));
  }
  const bool silent = big_endian(header, 12 + time_bytes(header), 2) == 0;
  const bool fragmented = !find_box(moov, "mvex").empty();
  for (Track& track : tracks) {
    track.masked |= masked;
    track.silent |= silent;
    track.fragmented = fragmented;
  }
  return tracks;
}

}  // namespace breakroom::media
