// Stands in for the media helper, under the same confinement. The input names an action and its
// argument, and the output says what came of it.
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>

#include <csignal>
#include <cstring>
#include <functional>
#include <map>

#include "cmd/media/confine/confine.h"
#include "cmd/media/job_files.h"
#include "cmd/media/picture/magick.h"
#include "cmd/media/video/ffmpeg.h"

namespace {

using namespace breakroom;
using namespace breakroom::media;

bool decodes(const char* file, const MediaLimits& limits) {
  start_magick(limits);
  try {
    return Magick::Image(file).isValid();
  } catch (const Magick::Exception&) {
    return false;
  }
}

// Leaves the ids of both processes in the output.
bool hang_with_a_child() {
  const pid_t child = fork();
  if (child != 0) {
    write_file(convert::kOutput, std::to_string(getpid()) + " " + std::to_string(child) + "\n");
  }
  for (;;) sleep(1000);
}

bool fill(int file) {
  const std::string megabyte(1 << 20, 'x');
  for (int i = 0; i < 16; ++i) {
    files::checked(write(file, megabyte.data(), megabyte.size()), "write");
  }
  return true;
}

bool attempt(const std::string& action, const char* text, const MediaLimits& limits, int full) {
  const int number = std::atoi(text);
  const rlimit unlimited{RLIM_INFINITY, RLIM_INFINITY};
  std::array<int, 2> pair{};
  const std::map<std::string, std::function<bool()>> actions{
      {"socket", [&] { return socket(number, SOCK_STREAM, 0) >= 0; }},
      {"socketpair", [&] { return socketpair(AF_UNIX, SOCK_STREAM, 0, pair.data()) == 0; }},
      {"read", [&] { return open(text, O_RDONLY) >= 0; }},
      {"write", [&] { return open(text, O_WRONLY) >= 0; }},
      {"create", [&] { return open(text, O_WRONLY | O_CREAT, 0600) >= 0; }},
      {"truncate", [&] { return truncate(text, 0) == 0 || open(text, O_ACCMODE | O_TRUNC) >= 0; }},
      {"remove", [&] { return unlink(text) == 0; }},
      {"chmod", [&] { return chmod(text, 0777) == 0; }},
      {"link", [&] { return link(text, "link") == 0 || symlink(text, "link") == 0; }},
      {"descriptor", [&] { return fcntl(number, F_GETFD) >= 0; }},
      {"environment", [&] { return getenv(text) != nullptr; }},
      {"signal", [&] { return kill(number, 0) == 0 || fcntl(full, F_SETOWN, number) == 0; }},
      {"trace", [&] { return ptrace(PTRACE_SEIZE, number, 0, 0) == 0; }},
      {"leave_group", [&] { return setsid() >= 0 || setpgid(0, 0) == 0; }},
      {"raise_limit", [&] { return setrlimit(RLIMIT_AS, &unlimited) == 0; }},
      {"run", [&] { return execl(text, text, nullptr) == 0; }},
      {"decode", [&] { return decodes(text, limits); }},
      {"demux", [&] { return Ffmpeg(kFfprobe, input_options(text, "sample")).finish().empty(); }},
      {"allocate", [&] { return read_input(std::size_t{1} << number).capacity() > 0; }},
      {"fill", [&] { return fill(open(convert::kOutput, O_WRONLY)); }},
      {"fill_disk", [&] { return fill(full); }},
      {"complain", [&] { return write(STDERR_FILENO, text, std::strlen(text)) > 0; }},
      {"hang", hang_with_a_child},
  };
  return actions.at(action)();
}

}  // namespace

int main(int /*argc*/, char** argv) {
  const int full = open("/dev/full", O_WRONLY);
  return serve(argv[1], [&](const convert::Request& request) {
    const std::string input = read_input(4096);
    const std::size_t space = input.find(' ');
    const std::string argument = input.substr(space + 1);
    const bool allowed = attempt(input.substr(0, space), argument.c_str(), request.limits, full);
    write_file(convert::kOutput, allowed ? "allowed" : "denied");
    write_file(convert::kThumb, "thumb");
    return convert::Result{"png", "png", 1, 1, 1, 1};
  });
}
