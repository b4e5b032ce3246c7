#include "lib/store/db/watchdog.h"

#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <ctime>
#include <utility>

namespace breakroom::db {
namespace {

constexpr int kLongestWait = 15;

bool is_started = false;
std::atomic<const char*> heartbeat_file;
std::atomic<int> watched_socket = -1;
std::atomic<int> seconds_waited;
std::atomic<bool> has_fired;

// It runs in a signal handler.
bool has_heart_stopped() {
  struct stat file {};
  timespec now{};
  if (heartbeat_file == nullptr || ::stat(heartbeat_file, &file) != 0) return false;
  ::clock_gettime(CLOCK_REALTIME, &now);
  return (now.tv_sec - file.st_mtim.tv_sec) * 1000 +
             (now.tv_nsec - file.st_mtim.tv_nsec) / 1'000'000 >=
         2000;
}

void on_alarm(int /*signal*/) {
  const int saved = errno;
  if (++seconds_waited < kLongestWait && !has_heart_stopped()) {
    ::alarm(1);
  } else {
    has_fired = true;
    ::shutdown(watched_socket, SHUT_RDWR);
  }
  errno = saved;
}

}  // namespace

void start_watchdog(const char* heartbeat) {
  heartbeat_file = heartbeat;
  if (!std::exchange(is_started, true)) std::signal(SIGALRM, on_alarm);
}

Wait::Wait(int socket) {
  if (!is_started) return;
  watched_socket = socket;
  seconds_waited = 0;
  ::alarm(1);
}

Wait::~Wait() {
  if (is_started) ::alarm(0);
}

bool has_watchdog_fired() {
  return has_fired.exchange(false);
}

}  // namespace breakroom::db
