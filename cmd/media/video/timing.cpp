#include "cmd/media/video/timing.h"

#include <algorithm>
#include <functional>
#include <limits>

#include "cmd/media/confine/confine.h"

namespace breakroom::media {
namespace {

// An AAC encoder puts up to three packets before the sound, which the edit list skips.
constexpr double kRunUpSeconds = 0.2;

// The time that a stream's packets cover, counting only those that show.
struct Span {
  double first = std::numeric_limits<double>::max();
  double last = 0;
  double end = 0;
};

Span span_of(const std::vector<Packet>& packets) {
  Span span;
  for (const Packet& packet : packets) {
    if (packet.hidden) continue;
    span.first = std::min(span.first, std::max(packet.start, 0.0));
    span.last = std::max(span.last, packet.start);
    span.end = std::max(span.end, packet.start + packet.seconds);
  }
  return span;
}

// Removes the frames that an edit list hides at the end, and with them the few that show but are
// decoded from those. If it removed any, returns how many are left.
std::optional<std::int64_t> cut_hidden_end(std::vector<Packet>& frames) {
  constexpr std::int64_t kMostReordered = 16;
  const double last = span_of(frames).last;
  const auto cut = std::ranges::find_if(
      frames, [&](const Packet& frame) { return frame.hidden && frame.start >= last; });
  const auto shown = std::count_if(cut, frames.end(), std::not_fn(&Packet::hidden));
  if (cut == frames.end() || shown > kMostReordered) return std::nullopt;
  frames.erase(cut, frames.end());
  return std::ssize(frames);
}

}  // namespace

void measure(Movie& movie, std::vector<Packet> frames, const std::vector<Packet>& audio,
             double stated_seconds) {
  VideoStream& video = movie.video;
  video.kept_packets = cut_hidden_end(frames);
  const Span picture = span_of(frames);
  for (const Packet& frame : frames) {
    video.frames += frame.hidden ? 0 : 1;
    video.trimmed |= frame.hidden;
    video.spliced |= frame.hidden && frame.start > picture.first;
  }
  if (video.frames == 0) throw Refused{convert::Cause::kBroken};

  const Span sound = span_of(audio);
  double hidden_seconds = 0;
  for (const Packet& packet : audio) hidden_seconds += packet.hidden ? packet.seconds : 0;
  if (audio.empty()) movie.audio.reset();  // A recorder that got no microphone.
  if (movie.audio) movie.audio->trimmed = hidden_seconds > kRunUpSeconds;

  // A packet seldom says how long it shows, so a still ending is only in the header.
  const double end = std::max({picture.end, sound.end, stated_seconds});
  movie.seconds = std::max(end - std::min(picture.first, sound.first), 0.001);
  video.last_frame_seconds = end - picture.last;
}

}  // namespace breakroom::media
