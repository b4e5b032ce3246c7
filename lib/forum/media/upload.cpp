#include "lib/forum/media/upload.h"

#include <fcntl.h>

#include <istream>

#include "lib/base/convert/convert.h"
#include "lib/base/refusal/refusal.h"
#include "lib/store/crypto/digest.h"
#include "lib/store/crypto/random.h"

namespace breakroom::media {
namespace {

constexpr std::int64_t kMegabyte = 1 << 20;

// Uploads stop short of the last megabytes, which a database on the same disk needs for text.
JobFolder new_job(const Config& config, const Store& store) {
  const auto free = static_cast<std::int64_t>(std::filesystem::space(store.root()).available);
  if (free < config.limits.free_megabytes * kMegabyte) throw Refusal(Code::kDiskFull);
  std::optional<JobFolder> job;
  refusing_when_full([&] { job.emplace(store); });
  return std::move(job).value();
}

// The sizes tell apart two videos that open with the same black frame.
std::string likeness(const File& file, const files::Path& thumb) {
  return crypto::sha256_of_file(thumb) + " " + std::to_string(file.width) + " " +
         std::to_string(file.height) + " " + std::to_string(file.duration_ms);
}

}  // namespace

Upload::Upload(const Config& config, std::string shown_name, std::istream& bytes)
    : store_(config.paths.media),
      shown_name_(std::move(shown_name)),
      job_(new_job(config, store_)) {
  const MediaLimits& limits = config.media;
  std::int64_t room = std::max(limits.picture_megabytes, limits.video_megabytes) * kMegabyte;
  refusing_when_full([&] {
    const files::Descriptor input(job_.path() / convert::kInput, O_WRONLY | O_CREAT, 0600);
    std::string block(1 << 16, '\0');
    while (bytes.read(block.data(), std::ssize(block)).gcount() > 0) {
      room -= bytes.gcount();
      if (room < 0) {
        throw Refusal(Code::kUploadTooLarge, {{"file", shown_name_},
                                              {"picture", limits.picture_megabytes},
                                              {"video", limits.video_megabytes}});
      }
      input.write(std::string_view(block).substr(0, bytes.gcount()));
    }
  });
  input_hash_ = crypto::sha256_of_file(job_.path() / convert::kInput);
}

void Upload::prepare(const Config& config, bool mute, bool spoiler,
                     const convert::Retouch& retouch) {
  refusing_when_full([&] {
    const convert::Result result = convert::prepare({config.paths.media_helper, config.media},
                                                    job_.path(), shown_name_, mute, retouch);
    // The original has all its metadata, and must not outlast a crash.
    std::filesystem::remove(job_.path() / convert::kInput);
    seal_file(job_.path() / convert::kOutput);
    seal_file(job_.path() / convert::kThumb);
    file_ = {.name = crypto::random_name(26),
             .extension = result.extension,
             .thumb_extension = result.thumb_extension,
             .width = result.width,
             .height = result.height,
             .thumb_width = result.thumb_width,
             .thumb_height = result.thumb_height,
             .bytes = static_cast<std::int64_t>(file_size(job_.path() / convert::kOutput)),
             .duration_ms = result.duration_ms,
             .spoiler = spoiler,
             .state = result.pending ? FileState::kConverting : FileState::kReady};
  });
}

files::Path Upload::input_path() const {
  return job_.path() / convert::kInput;
}

Picture Upload::picture() const {
  const bool is_whole = !file_.is_video() && file_.bytes <= 30 * kMegabyte;
  const std::string& extension = is_whole ? file_.extension : file_.thumb_extension;
  return {"image/" + (extension == "jpg" ? "jpeg" : extension),
          files::read(job_.path() / (is_whole ? convert::kOutput : convert::kThumb))};
}

std::vector<std::string> Upload::fingerprints() const {
  return {input_hash_, likeness(file_, job_.path() / convert::kThumb)};
}

void Upload::attach(WriteTx& tx, const std::string& board, const Owner& owner, int position) {
  db::lock(tx, db::Lock::kFile, file_.name);
  insert_file(tx, owner, position, file_);
  const files::Path folder =
      std::holds_alternative<PendingId>(owner.post) ? store_.withheld() : store_.served(board);
  refusing_when_full([&] {
    place_file(job_.path() / convert::kThumb, folder / file_.thumb_name());
    place_file(job_.path() / convert::kOutput, file_.state == FileState::kReady
                                                   ? folder / file_.file_name()
                                                   : store_.sources() / file_.name);
  });
}

std::vector<std::string> fingerprints_of(WriteTx& tx, const Store& store, const std::string& board,
                                         const File& file) {
  db::lock(tx, db::Lock::kFileSync, 0);  // No file moves meanwhile.
  std::vector<std::string> found;
  for (const files::Path& folder : {store.served(board), store.withheld()}) {
    if (exists(folder / file.thumb_name()))
      found.push_back(likeness(file, folder / file.thumb_name()));
    if (exists(folder / file.file_name()))
      found.push_back(crypto::sha256_of_file(folder / file.file_name()));
  }
  return found;
}

}  // namespace breakroom::media
