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

// The sizes tell apart two videos that open with the same black frame, and the other pages two
// documents with the same cover.
std::string likeness(const File& file, const files::Path& thumb,
                     const std::vector<files::Path>& pages) {
  std::string likeness = crypto::sha256_of_file(thumb) + " " + std::to_string(file.width) + " " +
                         std::to_string(file.height) + " " + std::to_string(file.duration_ms);
  for (std::size_t at = 1; at < pages.size(); ++at) likeness += crypto::sha256_of_file(pages[at]);
  return likeness;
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

void Upload::prepare(const Config& config, const FileOptions& options) {
  refusing_when_full([&] {
    const convert::Result result =
        convert::prepare({config.paths.media_helper, config.media}, job_.path(), shown_name_,
                         options.mute, options.retouch);
    // The original has all its metadata, and must not outlast a crash.
    std::filesystem::remove(job_.path() / convert::kInput);
    file_ = {.name = crypto::random_name(26),
             .extension = result.extension,
             .thumb_extension = result.thumb_extension,
             .width = result.width,
             .height = result.height,
             .thumb_width = result.thumb_width,
             .thumb_height = result.thumb_height,
             .duration_ms = result.duration_ms,
             .spoiler = options.spoiler,
             .state = result.pending ? FileState::kConverting : FileState::kReady,
             .description = options.description};
    for (const convert::Page& page : result.pages) file_.pages.push_back({page.width, page.height});
    seal_file(job_.path() / convert::kThumb);
    for (const files::Path& output : outputs()) {
      seal_file(output);
      file_.bytes += static_cast<std::int64_t>(file_size(output));
    }
  });
}

std::vector<files::Path> Upload::outputs() const {
  std::vector<files::Path> paths;
  do {
    paths.push_back(job_.path() / convert::output_of_page(paths.size()));
  } while (paths.size() < file_.pages.size());
  return paths;
}

files::Path Upload::input_path() const {
  return job_.path() / convert::kInput;
}

std::vector<Picture> Upload::pictures() const {
  const auto read = [](const std::string& extension, const files::Path& path) {
    return Picture{"image/" + (extension == "jpg" ? "jpeg" : extension), files::read(path)};
  };
  if (file_.is_video() || (file_.pages.empty() && file_.bytes > 30 * kMegabyte))
    return {read(file_.thumb_extension, job_.path() / convert::kThumb)};
  std::vector<Picture> pictures;
  for (const files::Path& output : outputs()) pictures.push_back(read(file_.extension, output));
  return pictures;
}

std::vector<std::string> Upload::fingerprints() const {
  return {input_hash_, likeness(file_, job_.path() / convert::kThumb, outputs())};
}

void Upload::attach(WriteTx& tx, const std::string& board, const Owner& owner, int position) {
  db::lock(tx, db::Lock::kFile, file_.name);
  insert_file(tx, owner, position, file_);
  const files::Path folder =
      std::holds_alternative<PendingId>(owner.post) ? store_.withheld() : store_.served(board);
  std::vector<std::pair<files::Path, std::string>> ready{
      {job_.path() / convert::kThumb, file_.thumb_name()}};
  refusing_when_full([&] {
    if (file_.state == FileState::kReady) {
      std::ranges::transform(
          outputs(), file_.file_names(), std::back_inserter(ready),
          [](const auto& from, const auto& name) { return std::pair(from, name); });
    } else {
      place_file(job_.path() / convert::kOutput, store_.sources() / file_.name);
    }
    place_files(ready, folder);
  });
}

std::vector<std::string> fingerprints_of(WriteTx& tx, const Store& store, const std::string& board,
                                         const File& file, Pages which) {
  db::lock(tx, db::Lock::kFileSync, 0);  // No file moves meanwhile.
  std::vector<std::string> found;
  for (const files::Path& folder : {store.served(board), store.withheld()}) {
    std::vector<files::Path> pages;
    for (const std::string& name : file.file_names()) {
      if (exists(folder / name)) pages.push_back(folder / name);
    }
    if (exists(folder / file.thumb_name()))
      found.push_back(likeness(file, folder / file.thumb_name(), pages));
    if (file.has_several_pages() && which == Pages::kAsWhole) continue;
    for (const files::Path& page : pages) found.push_back(crypto::sha256_of_file(page));
  }
  return found;
}

}  // namespace breakroom::media
