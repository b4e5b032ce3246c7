#include "fcgi/page_copy.h"

#include <Poco/DeflatingStream.h>
#include <sys/stat.h>

#include <fstream>

#include "lib/site/freshness/page_copies.h"
#include "lib/store/crypto/digest.h"
#include "lib/store/crypto/random.h"

namespace breakroom::web {
namespace {

namespace fs = std::filesystem;

constexpr std::array kTypes{kHtml, kJson, kText, kAtom};

// The start of a file, before the body. A name covers the release, so only one program reads it.
struct Head {
  std::int64_t status, type, is_paged, is_gzipped, is_large, modified, finished;
  std::array<char, 64> version, hash;
};

fs::path path_of(const Config& config, const std::string& name) {
  return freshness::page_copies_folder(config) / crypto::sha256(name);
}

Head head_of(const PageCopy& copy) {
  const Reply& reply = copy.reply;
  Head head{reply.status,
            std::ranges::find(kTypes, std::string_view(reply.type)) - kTypes.begin(),
            reply.is_paged,
            reply.is_gzipped,
            copy.is_large,
            copy.modified.value_or(0),
            Clock().now().time_since_epoch().count()};
  copy.version.copy(head.version.data(), head.version.size() - 1);
  copy.hash.copy(head.hash.data(), head.hash.size() - 1);
  return head;
}

timespec to_timespec(Time time) {
  const auto part = std::chrono::nanoseconds(time.time_since_epoch() % Seconds(1));
  return {unix_seconds(time), part.count()};
}

// Returns the file, open at the start of the body.
files::Descriptor write_file(const fs::path& path, const PageCopy& copy, const RenderedPage& page) {
  fs::create_directories(path.parent_path());
  const fs::path draft = path.parent_path() / crypto::random_name(16);
  files::Descriptor file(draft, O_RDONLY | O_CREAT, 0600);
  std::ofstream out(draft, std::ios::binary);
  out.seekp(sizeof(Head));
  if (copy.is_large) {
    // libdeflate takes only a whole text.
    Poco::DeflatingOutputStream packer(out, Poco::DeflatingStreamBuf::STREAM_GZIP, 3);
    const auto write = [&](std::string_view text) { packer.write(text.data(), std::ssize(text)); };
    write(copy.reply.body);
    page.write_rest(write);
    packer.close();
  } else {
    out << copy.reply.body;
  }
  const Head head = head_of(copy);
  out.seekp(0).write(reinterpret_cast<const char*>(&head), sizeof head).flush();
  if (!out) throw std::system_error(errno, std::generic_category(), "cannot store a page");
  file.set_mtime(to_timespec(copy.checked));
  fs::rename(draft, path);
  ::lseek(file.fd(), sizeof head, SEEK_SET);
  return file;
}

}  // namespace

std::optional<PageCopy> find_copy(const Config& config, const std::string& name) {
  const auto file = std::make_shared<const files::Descriptor>(
      ::open(path_of(config, name).c_str(), O_RDONLY | O_CLOEXEC));
  Head head{};
  struct stat status {};
  if (::fstat(file->fd(), &status) != 0 || ::read(file->fd(), &head, sizeof head) != sizeof head)
    return std::nullopt;
  return PageCopy{.reply = {.type = kTypes.at(head.type),
                            .status = static_cast<int>(head.status),
                            .is_paged = head.is_paged != 0,
                            .is_gzipped = head.is_gzipped != 0,
                            .file = file},
                  .modified = head.modified > 0 ? freshness::Stamp(head.modified) : std::nullopt,
                  .version = head.version.data(),
                  .hash = head.hash.data(),
                  .is_large = head.is_large != 0,
                  .finished = Time(Time::duration(head.finished)),
                  .checked = Time(Seconds(status.st_mtim.tv_sec) +
                                  Time::duration(status.st_mtim.tv_nsec / 1000))};
}

void mark_checked(const PageCopy& copy, Time time) {
  copy.reply.file->set_mtime(to_timespec(time));
}

PageCopy store_copy(const Config& config, const std::string& name, RenderedPage page,
                    const std::string& version, Time checked) {
  static Time next_sweep;
  PageCopy copy{std::move(page.reply), page.modified, version, "", page.write_rest != nullptr};
  copy.checked = checked;
  if (copy.is_large || checked > next_sweep) {
    freshness::sweep_page_copies(config);
    next_sweep = checked + Seconds(1);
  }
  copy.reply.is_gzipped = copy.is_large;
  copy.reply.gzip();
  copy.hash = crypto::sha256(copy.is_large ? name + version : copy.reply.body).substr(0, 16);
  try {
    files::Descriptor file = write_file(path_of(config, name), copy, page);
    if (copy.is_large) copy.reply.file = std::make_shared<const files::Descriptor>(std::move(file));
  } catch (const std::system_error&) {
    if (copy.is_large) throw;
  }
  return copy;
}

}  // namespace breakroom::web
