#include "lib/media/videos.h"

#include <fcntl.h>

#include "lib/convert/convert.h"
#include "lib/log/log.h"
#include "lib/media/rows.h"
#include "lib/media/sync.h"
#include "lib/refusal/refusal.h"

namespace breakroom::media {
namespace {

void count_failure(db::Connection& connection, const File& file) {
  db::Tx tx(connection, db::Tx::Mode::kAutocommit);
  count_failed_conversion(tx, file);
}

void convert_video(const Config& config, db::Connection& connection, const File& file) {
  const Store store(config.paths.media);
  const JobFolder job(store);
  // A copy, since the source must outlast a try that fails.
  std::filesystem::copy_file(store.sources() / file.name, job.path() / convert::kInput);
  convert::finish_video({config.paths.media_helper, config.media}, job.path());
  const files::Path output = job.path() / convert::kOutput;
  seal_file(output);

  db::Tx tx(connection);
  if (mark_converted(tx, file, file_size(output))) {
    // The sync serves it, if its post shows.
    place_file(output, store.withheld() / file.file_name());
  }
  tx.commit();
}

}  // namespace

bool convert_next_video(const Config& config, db::Connection& connection) {
  const Store store(config.paths.media);
  const std::vector<File> waiting = [&] {
    db::Tx tx(connection, db::Tx::Mode::kAutocommit);
    return videos_to_convert(tx);
  }();
  for (const File& file : waiting) {
    const files::Path source = store.sources() / file.name;
    try {
      // A lock on the file, since a transaction open for minutes would hold vacuum back.
      const files::Descriptor claim(source, O_RDWR);
      if (!claim.try_lock()) continue;
      convert_video(config, connection, file);
    } catch (const Refusal& refusal) {
      if (refusal.kind() == Refusal::Kind::kNoSpace) throw;
      log_event("video not converted", refusal.what());
      count_failure(connection, file);
    } catch (const std::system_error& error) {
      // Anything else that is missing, such as the helper, is the host's fault and may be mended.
      if (error.code() != std::errc::no_such_file_or_directory || exists(source)) throw;
      count_failure(connection, file);
    }
    sync_files(connection, store);
    return true;
  }
  return false;
}

}  // namespace breakroom::media
