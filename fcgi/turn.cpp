#include "fcgi/turn.h"

#include <thread>

namespace breakroom::web {

// Each name is one byte of an empty file.
Turn::Turn(Worker& worker, std::string_view name)
    : Turn(worker, worker.key_file.keys().number("turn", name)) {}

Turn::Turn(const Worker& worker, std::int64_t hash)
    : file_(worker.config.paths.snapshot / "turns", O_RDWR | O_CREAT, 0600), byte_(hash / 2) {}

bool Turn::try_take() const {
  const struct flock range {
    .l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = byte_, .l_len = 1
  };
  return ::fcntl(file_.fd(), F_OFD_SETLK, &range) == 0;
}

bool Turn::take(std::chrono::milliseconds longest, const std::function<bool()>& gives_up) const {
  const auto start = std::chrono::steady_clock::now();
  while (!try_take()) {
    const auto waited = std::chrono::steady_clock::now() - start;
    if (waited > longest || (gives_up && gives_up())) return false;
    std::this_thread::sleep_for(std::clamp<std::chrono::nanoseconds>(
        waited / 4, std::chrono::microseconds(200), std::chrono::milliseconds(20)));
  }
  return true;
}

}  // namespace breakroom::web
