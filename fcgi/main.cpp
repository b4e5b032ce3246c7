// The FastCGI worker: breakroom-fcgi [CONFIG], with its listening socket as standard input.
// SIGUSR2, which multiwatch passes on, starts it afresh, and the other signals end it: each after
// the request in hand.
#include <fcgiapp.h>
#include <fcntl.h>
#include <malloc.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <iostream>

#include "fcgi/routes.h"
#include "fcgi/serve.h"
#include "fcgi/view/error_pages.h"
#include "lib/base/log.h"

namespace breakroom::web {
namespace {

constexpr int kListener = 100;
constexpr int kNoSocket = 101;
constexpr int kSignals[] = {SIGHUP, SIGINT, SIGTERM, SIGUSR1, SIGUSR2};

volatile std::sig_atomic_t last_signal = 0;

// Makes this or the next accept() fail, and interrupts nothing else. The socket itself stays open
// as standard input, so requests wait in its queue.
void stop_accepting(int signal) {
  if (last_signal == 0 || last_signal == SIGUSR2) last_signal = signal;
  ::dup2(kNoSocket, kListener);
}

void mask_signals(int how) {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : kSignals) sigaddset(&signals, signal);
  ::sigprocmask(how, &signals, nullptr);
}

void accept_until_signal(Worker& worker) {
  ::dup2(STDIN_FILENO, kListener);
  ::dup2(files::Descriptor("/dev/null", O_RDONLY).fd(), kNoSocket);
  FCGX_Request raw{};
  if (FCGX_Init() != 0 || FCGX_InitRequest(&raw, kListener, 0) != 0)
    throw std::runtime_error("cannot start libfcgi");
  for (const int signal : kSignals) std::signal(signal, stop_accepting);
  mask_signals(SIG_UNBLOCK);
  while (FCGX_Accept_r(&raw) >= 0) {
    serve(worker, Request(raw));
    FCGX_Finish_r(&raw);
    try_database(worker);
  }
  mask_signals(SIG_BLOCK);
  if (last_signal == 0) throw std::runtime_error("cannot accept: start this under spawn-fcgi");
}

void run(const files::Path& config_path) {
  // A long page's buffers stay with us, where the kernel would clear them anew for each request.
  ::mallopt(M_MMAP_THRESHOLD, 2 << 20);
  ::mallopt(M_TRIM_THRESHOLD, 3 << 20);
  Worker worker(config_path);
  try {
    write_error_pages(worker.config, worker.templates);
  } catch (const std::system_error& error) {
    log_event("error pages not written", error.what());
  }
  try {
    worker.announce();
  } catch (const db::Unavailable& error) {
    log_event("starting without the database", error.what());
  }
  accept_until_signal(worker);
}

}  // namespace
}  // namespace breakroom::web

int main(int argc, char** argv) {
  using namespace breakroom;
  const std::string argument = argc > 1 ? argv[1] : kDefaultConfigPath;
  web::mask_signals(SIG_BLOCK);
  ::umask(027);
  try {
    if (argument == "--routes") {
      web::print_routes(std::cout);
    } else if (argument == "--check") {
      web::TemplateSet(load_config(argc > 2 ? argv[2] : kDefaultConfigPath));
    } else {
      web::run(argument);
    }
  } catch (const std::exception& error) {
    log_event("worker stopped", error.what());
    return 1;
  }
  if (web::last_signal == SIGUSR2) return ::execv(argv[0], argv);
}
