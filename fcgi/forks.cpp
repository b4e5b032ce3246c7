#include "fcgi/forks.h"

#include <malloc.h>
#include <sys/epoll.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>

#include <csignal>
#include <set>
#include <span>
#include <thread>

#include "lib/base/log.h"

namespace breakroom::web {
namespace {

sigset_t stop_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : {SIGHUP, SIGINT, SIGTERM, SIGUSR1, SIGUSR2}) sigaddset(&signals, signal);
  return signals;
}

sigset_t pool_signals() {
  sigset_t signals = stop_signals();
  sigaddset(&signals, SIGCHLD);
  return signals;
}

pid_t start_fork(const std::function<int()>& work) {
  const pid_t parent = ::getpid();
  const pid_t child = ::fork();
  if (child != 0) return child;
  ::prctl(PR_SET_PDEATHSIG, SIGTERM);
  std::exit(::getppid() == parent ? work() : 0);
}

}  // namespace

void block_pool_signals() {
  const sigset_t signals = pool_signals();
  ::sigprocmask(SIG_BLOCK, &signals, nullptr);
}

bool run_forks(int count, const std::function<int()>& work) {
  const sigset_t signals = pool_signals();
  const timespec until_next_try{1, 0};
  std::set<pid_t> forks;
  int signal = 0;
  ::malloc_trim(0);
  while (signal <= 0 || signal == SIGCHLD) {
    int status = 0;
    for (pid_t ended = 0; (ended = ::waitpid(-1, &status, WNOHANG)) > 0;) {
      if (forks.erase(ended) == 0 || status == 0) continue;
      log_event("worker died", "wait status " + std::to_string(status));
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    for (pid_t child = 0; std::ssize(forks) < count && (child = start_fork(work)) > 0;)
      forks.insert(child);
    signal =
        ::sigtimedwait(&signals, nullptr, std::ssize(forks) < count ? &until_next_try : nullptr);
  }
  for (const pid_t child : forks) ::kill(child, SIGTERM);
  while (signal != SIGUSR2 && ::wait(nullptr) > 0) {
  }
  return signal == SIGUSR2;
}

Listener::Listener()
    : signals_([] {
        const sigset_t signals = stop_signals();
        return files::checked(::signalfd(-1, &signals, SFD_CLOEXEC), "signalfd");
      }()),
      events_(files::checked(::epoll_create1(EPOLL_CLOEXEC), "epoll")) {
  // Another worker may take a connection first.
  ::fcntl(STDIN_FILENO, F_SETFL, O_NONBLOCK);
  for (epoll_event event : {epoll_event{EPOLLIN | EPOLLEXCLUSIVE, {.fd = STDIN_FILENO}},
                            epoll_event{EPOLLIN, {.fd = signals_.fd()}}})
    files::checked(::epoll_ctl(events_.fd(), EPOLL_CTL_ADD, event.data.fd, &event), "epoll");
}

bool Listener::wait() const {
  constexpr int kMillisecondsUntilIdle = 1000;
  std::array<epoll_event, 2> events{};
  int count = ::epoll_wait(events_.fd(), events.data(), events.size(), kMillisecondsUntilIdle);
  if (count == 0) ::malloc_trim(0);
  while (count <= 0) count = ::epoll_wait(events_.fd(), events.data(), events.size(), -1);
  return std::ranges::all_of(std::span(events).first(count), [](const epoll_event& event) {
    return event.data.fd == STDIN_FILENO;
  });
}

}  // namespace breakroom::web
