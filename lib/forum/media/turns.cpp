#include "lib/forum/media/turns.h"

#include <algorithm>
#include <map>
#include <tuple>

namespace breakroom::media {
namespace {

constexpr int kUsualConversions = 2;
constexpr int kMuchMoreWork = 4;

std::int64_t work_of(const QueuedVideo& video) {
  return std::max<std::int64_t>(video.file.duration_ms, 1) * video.file.width * video.file.height;
}

std::ptrdiff_t count_by_author_of(const QueuedVideo& video, const std::vector<QueuedVideo>& among) {
  return std::ranges::count_if(among, [&](const QueuedVideo& other) {
    return std::ranges::find_first_of(other.author, video.author) != other.author.end();
  });
}

bool may_start(const QueuedVideo& video, const std::vector<QueuedVideo>& running) {
  // Whoever posted them: if a free place went unused, that would show two posts to have one author.
  if (std::ssize(running) < kUsualConversions) return true;
  const std::ptrdiff_t own = count_by_author_of(video, running);
  if (own >= kUsualConversions) return false;
  // Nor may this ask whether the two have one author, or a video of one's own would find that out.
  return (own == 0 && std::ssize(running) == kUsualConversions) ||
         std::ranges::all_of(running, [&](const QueuedVideo& other) {
           return work_of(other) >= kMuchMoreWork * work_of(video);
         });
}

}  // namespace

std::optional<std::size_t> next_turn(const std::vector<QueuedVideo>& waiting,
                                     const std::vector<QueuedVideo>& running) {
  std::map<std::string, std::int64_t> backlogs;
  for (const QueuedVideo& video : waiting) {
    for (const std::string& name : video.author) backlogs[name] += work_of(video);
  }
  const auto rank = [&](const QueuedVideo& video) {
    std::int64_t backlog = 0;
    for (const std::string& name : video.author) backlog = std::max(backlog, backlogs[name]);
    return std::tuple(count_by_author_of(video, running), video.tries, backlog, work_of(video));
  };
  std::optional<std::size_t> next;
  for (std::size_t at = 0; at < waiting.size(); ++at) {
    if (may_start(waiting[at], running) && (!next || rank(waiting[at]) < rank(waiting[*next])))
      next = at;
  }
  return next;
}

}  // namespace breakroom::media
