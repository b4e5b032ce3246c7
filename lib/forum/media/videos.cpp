#include "lib/forum/media/videos.h"

#include <fcntl.h>

#include "lib/base/convert/convert.h"
#include "lib/base/log.h"
#include "lib/base/refusal/refusal.h"
#include "lib/forum/media/rows.h"
#include "lib/forum/media/sync.h"

namespace breakroom::media {
namespace {

void count_failure(const Context& context, const File& file) {
  WriteTx tx(context, db::kAutocommit);
  count_failed_conversion(tx, file);
}

void convert_video(const Context& context, const File& file) {
  const Store store(context.config.paths.media);
  const JobFolder job(store);
  // A copy, since the source must outlast a try that fails.
  std::filesystem::copy_file(store.sources() / file.name, job.path() / convert::kInput);
  convert::finish_video({context.config.paths.media_helper, context.config.media}, job.path());
  const files::Path output = job.path() / convert::kOutput;
  seal_file(output);

  WriteTx tx(context);
  if (mark_converted(tx, file, file_size(output))) {
    // The sync serves it, if its post shows.
    place_file(output, store.withheld() / file.file_name());
  }
  tx.commit();
}

// Returns false if somebody else is converting the video.
bool take_turn(const Context& context, const File& file) {
  const files::Path source = Store(context.config.paths.media).sources() / file.name;
  try {
    // A lock on the file, since a transaction open for minutes would hold vacuum back.
    const files::Descriptor claim(source, O_RDWR);
    if (!claim.try_lock()) return false;
    convert_video(context, file);
  } catch (const Refusal& refusal) {
    if (refusal.kind() == Refusal::Kind::kNoSpace) throw;
    log_event("video not converted", refusal.what());
    count_failure(context, file);
  } catch (const std::system_error& error) {
    // Anything else that is missing, such as the helper, is the host's fault and may be mended.
    if (error.code() != std::errc::no_such_file_or_directory || exists(source)) throw;
    count_failure(context, file);
  }
  return true;
}

}  // namespace

bool VideoConverter::convert_next(const Context& context) {
  const auto now = std::chrono::steady_clock::now;
  const std::vector<File> waiting = look_up(context, videos_to_convert);
  faults::Run run(context.db, "videos");
  bool had_turn = false;
  for (const File& file : waiting) {
    const auto start = now();
    if (const auto retry = retry_at_.find(file.name);
        retry != retry_at_.end() && start < retry->second)
      continue;
    // A try that was long must not take most of the time.
    if (!run.attempt([&] { had_turn = take_turn(context, file); }))
      retry_at_[file.name] = now() + std::chrono::seconds(2) + 10 * (now() - start);
    if (had_turn) break;
  }
  // The report stands while its video may be among those that wait.
  if (run.has_failed() || waiting.empty()) run.finish();
  if (had_turn) sync_files(context);
  return had_turn;
}

}  // namespace breakroom::media
