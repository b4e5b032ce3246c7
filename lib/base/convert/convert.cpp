#include "lib/base/convert/convert.h"

#include <poll.h>
#include <sys/syscall.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <fstream>

#include "lib/base/convert/protocol.h"
#include "lib/base/files/descriptor.h"
#include "lib/base/process/process.h"

namespace breakroom::convert {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

std::chrono::seconds time_for(const Request& request) {
  return std::chrono::seconds(request.finish ? request.limits.conversion_seconds
                                             : request.limits.helper_seconds);
}

// Returns false if the time ran out first.
bool await_exit(const Process& process, std::chrono::seconds allowed, const std::stop_token& stop) {
  const std::stop_callback on_stop(stop, [&] { process.kill_group(); });
  const files::Descriptor handle(
      files::checked(syscall(SYS_pidfd_open, process.id(), 0), "pidfd_open"));
  const auto deadline = Clock::now() + allowed;
  while (Clock::now() < deadline) {
    pollfd exited{handle.fd(), POLLIN, 0};
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now());
    const auto wait = std::clamp<std::int64_t>(left.count(), 0, 60'000);
    if (poll(&exited, 1, static_cast<int>(wait)) > 0) return true;
  }
  return false;
}

Reply ask(const Helper& helper, const fs::path& job, const Request& request,
          const std::stop_token& stop) {
  // A reply is short enough to wait in the pipe until the helper has gone. The helper's standard
  // error goes nowhere, since it can quote a file's metadata.
  files::Pipe pipe = files::make_pipe(O_NONBLOCK);
  Process process(
      {{fs::absolute(helper.program), write_request(request)}, job, true, helper_environment()},
      pipe.writer.fd(), -1);
  pipe.writer.close();
  if (!await_exit(process, time_for(request), stop)) return Cause::kTimedOut;
  const int exit_code = process.stop();
  if (exit_code == kExitUnfitHost) {
    throw std::runtime_error("the media helper needs Landlock, seccomp and FFmpeg");
  }
  std::array<char, 4096> text{};
  const ssize_t length = read(pipe.reader.fd(), text.data(), text.size());
  if (exit_code != 0 || length <= 0) return Cause::kHelperFailed;
  return read_reply({text.data(), static_cast<std::size_t>(length)}, request);
}

bool is_written(const fs::path& file) {
  return fs::is_regular_file(fs::symlink_status(file)) && fs::hard_link_count(file) == 1 &&
         fs::file_size(file) > 0;
}

// Returns false unless the output is as long as its pages.
bool split_pages(const fs::path& job, const std::vector<Page>& pages) {
  if (pages.empty()) return true;
  std::uintmax_t bytes = 0;
  for (const Page& page : pages) bytes += page.bytes;
  if (bytes != fs::file_size(job / kOutput)) return false;
  std::ifstream output(job / kOutput, std::ios::binary);
  output.exceptions(std::ios::failbit);
  output.seekg(pages[0].bytes);
  for (std::size_t index = 1; index < pages.size(); ++index) {
    std::string page(pages[index].bytes, '\0');
    output.read(page.data(), std::ssize(page));
    files::Descriptor(job / output_of_page(index), O_WRONLY | O_CREAT | O_EXCL).write(page);
  }
  fs::resize_file(job / kOutput, pages[0].bytes);
  return true;
}

Result run(const Helper& helper, const fs::path& job, const Request& request,
           const std::string& shown_name, const std::stop_token& stop = {}) {
  Reply reply = ask(helper, job, request, stop);
  fs::remove(job / kPolicy);
  if (const auto* result = std::get_if<Result>(&reply)) {
    if (is_written(job / kOutput) && (request.finish || is_written(job / kThumb)) &&
        split_pages(job, result->pages)) {
      return *result;
    }
    reply = Cause::kHelperFailed;
  }
  throw refusal_for(std::get<Cause>(reply), helper.limits, time_for(request).count(), shown_name);
}

}  // namespace

std::string output_of_page(std::size_t index) {
  return index == 0 ? kOutput : "page-" + std::to_string(index + 1);
}

Result prepare(const Helper& helper, const fs::path& job, const std::string& shown_name, bool mute,
               const FileRetouch& retouch) {
  return run(helper, job, {.limits = helper.limits, .mute = mute, .retouch = retouch}, shown_name);
}

void finish_video(const Helper& helper, const fs::path& job, const std::stop_token& stop) {
  run(helper, job, {.limits = helper.limits, .finish = true}, "", stop);
}

}  // namespace breakroom::convert
