#include "lib/base/convert/protocol.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

namespace breakroom {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(MediaLimits, picture_megabytes, picture_megapixels, picture_side,
                                   animation_megapixels, animation_frames, video_megabytes,
                                   video_seconds, video_megapixels, video_frames, helper_megabytes,
                                   helper_seconds, conversion_seconds, output_megabytes)

namespace convert {

// As a list, so that the most covers fit into one argument of a program.
void to_json(nlohmann::json& json, const Area& area) {
  json = {area.left, area.top, area.right, area.bottom};
}

void from_json(const nlohmann::json& json, Area& area) {
  area = {json.at(0), json.at(1), json.at(2), json.at(3)};
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Retouch, crop, covers)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FileRetouch, all, pages, omitted)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Page, width, height, bytes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Request, limits, mute, finish, retouch)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Result, extension, thumb_extension, width, height, thumb_width,
                                   thumb_height, duration_ms, pending, pages)

namespace {

bool within(std::int64_t value, std::int64_t most) {
  return value >= 1 && value <= most;
}

bool plausible(const Result& result, const MediaLimits& limits) {
  using Names = std::set<std::string>;
  constexpr int kVideoSide = 65'535;
  if (!Names{"jpg", "png", "webp"}.contains(result.thumb_extension) ||
      !within(result.thumb_width, kThumbSide) || !within(result.thumb_height, kThumbSide)) {
    return false;
  }
  const auto is_page = [&](const Page& page) {
    return result.extension == "jpg" && within(page.width, limits.picture_side) &&
           within(page.height, limits.picture_side) &&
           within(page.bytes, limits.output_megabytes << 20);
  };
  if (std::ssize(result.pages) > kMaxPages || !std::ranges::all_of(result.pages, is_page))
    return false;
  if (Names{"mp4", "webm"}.contains(result.extension)) {
    return within(result.width, kVideoSide) && within(result.height, kVideoSide) &&
           within(result.duration_ms, (limits.video_seconds + 1) * 1000);
  }
  return Names{"jpg", "png", "gif", "webp"}.contains(result.extension) &&
         within(result.width, limits.picture_side) && within(result.height, limits.picture_side) &&
         result.duration_ms == 0 && !result.pending;
}

}  // namespace

std::string write_request(const Request& request) {
  return nlohmann::json(request).dump();
}

Request read_request(const std::string& text) {
  return nlohmann::json::parse(text).get<Request>();
}

std::string write_reply(const Reply& reply) {
  if (const auto* result = std::get_if<Result>(&reply)) return nlohmann::json(*result).dump();
  return nlohmann::json(std::get<Cause>(reply)).dump();
}

Reply read_reply(const std::string& text, const Request& request) {
  try {
    const auto json = nlohmann::json::parse(text);
    if (json.is_number_integer()) return json.get<Cause>();
    const auto result = json.get<Result>();
    if (request.finish) return Result{};
    if (plausible(result, request.limits)) return result;
    return Cause::kHelperFailed;
  } catch (const nlohmann::json::exception&) {
    return Cause::kHelperFailed;
  }
}

// Each arena reserves address space, which is what the memory limit counts. Huge pages take a
// quarter off the time for a photo. Threads that spin would slow down the other workers.
std::vector<std::string> helper_environment() {
  return {"GLIBC_TUNABLES=glibc.malloc.arena_max=2:glibc.malloc.hugetlb=1",
          "OMP_WAIT_POLICY=passive"};
}

}  // namespace convert
}  // namespace breakroom
