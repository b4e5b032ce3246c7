#include "lib/forum/media/videos.h"

#include <fcntl.h>

#include <algorithm>

#include "lib/base/convert/convert.h"
#include "lib/base/log.h"
#include "lib/base/refusal/refusal.h"
#include "lib/forum/media/rows.h"
#include "lib/forum/media/sync.h"

namespace breakroom::media {
namespace {

files::Path source_of(const Config& config, const File& video) {
  return Store(config.paths.media).sources() / video.name;
}

void store_converted(const Context& context, const File& video, const files::Path& output) {
  WriteTx tx(context);
  if (mark_converted(tx, video, file_size(output))) {
    // The sync serves it, if its post shows.
    place_file(output, Store(context.config.paths.media).withheld() / video.file_name());
  }
  sync_after_commit(tx);
  tx.commit();
}

// Counts a failure that is the video's own, and throws any other.
void count_if_failing(const Context& context, const File& video,
                      const std::function<void()>& step) {
  try {
    return step();
  } catch (const Refusal& refusal) {
    if (refusal.kind() == Refusal::Kind::kNoSpace) throw;
    log_event("video not converted", refusal.what());
  } catch (const std::system_error& error) {
    // Anything else that is missing, such as the helper, is the host's fault and may be mended.
    if (error.code() != std::errc::no_such_file_or_directory ||
        exists(source_of(context.config, video)))
      throw;
  }
  WriteTx tx(context);
  count_failed_conversion(tx, video);
  sync_after_commit(tx);
  tx.commit();
}

}  // namespace

VideoConverter::Conversion::Conversion(const Config& config, QueuedVideo queued,
                                       files::Descriptor locked_source)
    : video(std::move(queued)), claim(std::move(locked_source)), job(Store(config.paths.media)) {
  outcome = std::async(std::launch::async, [this, &config] {
    // A copy, since the source must outlast a try that fails.
    std::filesystem::copy_file(source_of(config, video.file), job.path() / convert::kInput);
    convert::finish_video({config.paths.media_helper, config.media}, job.path(), stop.get_token());
    seal_file(job.path() / convert::kOutput);
  });
}

bool VideoConverter::advance(const Context& context) {
  faults::Run run(context.db, "videos");
  store_ended(context, run);
  const std::vector<QueuedVideo> queue = look_up(context, videos_to_convert);
  conversions_.remove_if([&](const Conversion& conversion) {
    return std::ranges::none_of(queue, [&](const QueuedVideo& video) {
      return video.file.name == conversion.video.file.name;
    });
  });
  const bool has_tried = start_due(context, queue, run);
  // The report stands while its video may be among those that wait.
  if (run.has_failed() || queue.empty()) run.finish();
  return has_tried || is_busy();
}

void VideoConverter::store_ended(const Context& context, faults::Run& run) {
  conversions_.remove_if([&](const Conversion& conversion) {
    if (conversion.outcome.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
      return false;
    attempt(context, conversion.video.file, conversion.start, run, [&] {
      conversion.outcome.get();
      store_converted(context, conversion.video.file, conversion.job.path() / convert::kOutput);
    });
    return true;
  });
}

bool VideoConverter::start_due(const Context& context, std::vector<QueuedVideo> waiting,
                               faults::Run& run) {
  const Instant now = std::chrono::steady_clock::now();
  std::vector<QueuedVideo> running;
  for (const Conversion& conversion : conversions_) running.push_back(conversion.video);
  std::erase_if(waiting, [&](const QueuedVideo& video) {
    const auto retry = retry_at_.find(video.file.name);
    return (retry != retry_at_.end() && now < retry->second) ||
           std::ranges::any_of(running, [&](const QueuedVideo& other) {
             return other.file.name == video.file.name;
           });
  });
  bool has_tried = false;
  while (const auto next = next_turn(waiting, running)) {
    const QueuedVideo video = std::move(waiting[*next]);
    waiting.erase(waiting.begin() + static_cast<std::ptrdiff_t>(*next));
    bool is_taken = false;
    attempt(context, video.file, now, run, [&] {
      // Keeps other hosts off. A transaction open for minutes would hold vacuum back.
      files::Descriptor claim(source_of(context.config, video.file), O_RDWR);
      is_taken = !claim.try_lock();
      if (is_taken) return;
      conversions_.emplace_back(context.config, video, std::move(claim));
      running.push_back(video);
    });
    has_tried |= !is_taken;
  }
  return has_tried;
}

void VideoConverter::attempt(const Context& context, const File& file, Instant start,
                             faults::Run& run, const std::function<void()>& step) {
  if (run.attempt([&] { count_if_failing(context, file, step); })) return;
  // A try that was long must not take most of the time.
  const Instant now = std::chrono::steady_clock::now();
  retry_at_[file.name] = now + std::chrono::seconds(2) + 10 * (now - start);
}

}  // namespace breakroom::media
