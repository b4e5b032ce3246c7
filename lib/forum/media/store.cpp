#include "lib/forum/media/store.h"

#include <fcntl.h>

#include "lib/base/refusal/refusal.h"
#include "lib/store/crypto/random.h"

namespace breakroom::media {
namespace {

namespace fs = std::filesystem;

const fs::path& created(const fs::path& folder) {
  fs::create_directory(folder);
  fs::permissions(folder, fs::perms::owner_all);
  return folder;
}

}  // namespace

void Store::create() const {
  for (const auto& folder : {root_ / "boards", root_ / "public", withheld(), sources(), jobs()}) {
    fs::create_directories(folder);
  }
}

void Store::link_public_boards(const std::set<std::string>& boards) const {
  std::set<std::string> missing = boards;
  std::error_code failure;
  for (const auto& link : fs::directory_iterator(root_ / "public")) {
    std::error_code error;
    if (missing.erase(link.path().filename()) == 0) fs::remove(link, error);
    if (error) failure = error;
  }
  for (const std::string& board : missing) {
    std::error_code made_by_another_host;
    fs::create_directory_symlink("../boards/" + board, root_ / "public" / board,
                                 made_by_another_host);
  }
  if (failure) throw std::system_error(failure, "cannot remove a link in media/public");
}

void refusing_when_full(const std::function<void()>& action) {
  try {
    action();
  } catch (const std::system_error& error) {
    const int number = error.code().value();
    if (number == ENOSPC || number == EDQUOT) throw Refusal(Code::kDiskFull);
    throw;
  }
}

void Store::add_name(const std::string& board, const std::string& new_name) const {
  fs::create_directory(served(board));
  const fs::path folder = fs::canonical(served(board));
  if (fs::weakly_canonical(served(new_name)) == folder) return;
  fs::remove_all(served(new_name));  // A removed board may have left it.
  fs::create_directory_symlink(folder.filename(), served(new_name));
  files::Descriptor(root_ / "boards", O_RDONLY).sync();
}

void Store::free_name(const std::string& name) const {
  std::error_code no_store_yet;
  if (fs::is_symlink(served(name), no_store_yet)) fs::remove(served(name));
}

void seal_file(const fs::path& path) {
  // nginx shows the mtime in Last-Modified and ETag, and the true one is the second of the upload.
  constexpr timespec kStartOf2020{1'577'836'800, 0};
  const files::Descriptor file(path, O_RDONLY | O_NOFOLLOW);
  fs::permissions(path, fs::perms::owner_read | fs::perms::owner_write | fs::perms::group_read);
  file.set_mtime(kStartOf2020);
  file.sync();
}

void place_files(const std::vector<std::pair<fs::path, std::string>>& files,
                 const fs::path& folder) {
  if (fs::create_directory(folder)) files::Descriptor(folder.parent_path(), O_RDONLY).sync();
  for (const auto& [from, name] : files) fs::rename(from, folder / name);
  files::Descriptor(folder, O_RDONLY).sync();
}

void place_file(const fs::path& from, const fs::path& to) {
  place_files({{from, to.filename()}}, to.parent_path());
}

JobFolder::JobFolder(const Store& store)
    : path_(store.jobs() / crypto::random_name(20)), lock_(created(path_), O_RDONLY) {
  lock_.lock();
}

JobFolder::JobFolder(JobFolder&& other) noexcept
    : path_(std::exchange(other.path_, {})), lock_(std::move(other.lock_)) {}

JobFolder::~JobFolder() {
  std::error_code left_to_housekeeping;
  if (!path_.empty()) fs::remove_all(path_, left_to_housekeeping);
}

}  // namespace breakroom::media
