#include "cmd/media/video/selection.h"

#include <nlohmann/json.hpp>

#include "cmd/media/confine/confine.h"
#include "cmd/media/job_files.h"
#include "cmd/media/video/movie.h"

namespace breakroom::media {
namespace {

using nlohmann::json;

struct Candidate {
  const json* stream = nullptr;
  Track track;

  bool is(const char* type) const {
    return stream->value("codec_type", "") == type &&
           stream->at("disposition").at("attached_pic") == 0;
  }

  // The one marked as the default is best, unless its codec is unknown.
  int rank() const {
    if (!stream->contains("codec_name")) return 0;
    return stream->at("disposition").at("default") == 1 ? 2 : 1;
  }
};

// Cover art and attachments are streams but no tracks. The chapters' pictures are both.
bool is_track(const json& stream) {
  const json& disposition = stream.at("disposition");
  return stream.value("codec_type", "") != "attachment" &&
         (disposition.at("attached_pic") == 0 || disposition.at("timed_thumbnails") == 1);
}

std::vector<Candidate> candidates_among(const json& streams, Format format) {
  std::vector<Candidate> candidates;
  for (const json& stream : streams) {
    if (is_track(stream)) candidates.push_back({&stream});
  }
  if (std::ranges::none_of(candidates, [](const auto& each) { return each.is("video"); })) {
    throw Refused{convert::Cause::kNoVideo};
  }
  if (format == Format::kOgg) return candidates;  // It has no such settings.

  const MappedInput input;
  const std::vector<Track> tracks =
      format == Format::kMp4 ? mp4_tracks(input.bytes()) : matroska_tracks(input.bytes());
  require_clear(tracks.size() == candidates.size());
  for (std::size_t i = 0; i < tracks.size(); ++i) candidates[i].track = tracks[i];
  return candidates;
}

const Candidate* first_to_play(const std::vector<Candidate>& candidates, const char* type) {
  const Candidate* best = nullptr;
  for (const Candidate& each : candidates) {
    if (!each.is(type) || !each.track.enabled) continue;
    if (best == nullptr || each.rank() > best->rank()) best = &each;
  }
  return best;
}

}  // namespace

Selection select_streams(const json& streams, Format format) {
  const std::vector<Candidate> candidates = candidates_among(streams, format);
  const Candidate* video = first_to_play(candidates, "video");
  if (video == nullptr) throw Refused{convert::Cause::kVideoHidden};
  // QuickTime draws every enabled picture, so one in front may be there to cover something.
  require_clear(std::ranges::none_of(candidates, [&](const Candidate& other) {
    return other.is("video") && other.track.enabled && other.track.layer < video->track.layer;
  }));
  Selection selection{.video = video->stream->at("index"), .picture = video->track};
  const Candidate* audio = first_to_play(candidates, "audio");
  if (audio != nullptr && !audio->track.silent) selection.audio = audio->stream->at("index");
  return selection;
}

}  // namespace breakroom::media
