// A pool of FastCGI workers: breakroom-fcgi [CONFIG [WORKERS]], with its listening socket as
// standard input. SIGUSR2 starts it afresh, and the other signals end it. A worker first finishes
// the request in hand, and new ones wait in the socket's queue.
#include <fcgiapp.h>
#include <malloc.h>
#include <sys/stat.h>
#include <unistd.h>

#include <iostream>

#include "fcgi/forks.h"
#include "fcgi/routes.h"
#include "fcgi/serve.h"
#include "fcgi/view/error_pages.h"
#include "lib/base/log.h"
#include "lib/prose/fields.h"

namespace breakroom::web {
namespace {

// libfcgi waits for nginx to close the connection, lest a body that was not read reset it. After a
// request that had none, that wait is needless.
void finish(FCGX_Request& raw) {
  raw.keepConnection = Request(raw).body_length() == 0 && FCGX_GetChar(raw.in) == EOF;
  FCGX_Finish_r(&raw);
  files::Descriptor(std::exchange(raw.ipcFd, -1)).close();
}

int accept_until_signal(Worker& worker) try {
  const Listener listener;
  FCGX_Request raw{};
  FCGX_InitRequest(&raw, STDIN_FILENO, 0);
  while (listener.wait()) {
    if (FCGX_Accept_r(&raw) < 0) continue;
    serve(worker, Request(raw));
    finish(raw);
    try_database(worker);
  }
  return 0;
} catch (const std::exception& error) {
  log_event("worker stopped", error.what());
  return 1;
}

// Returns true if it is to start afresh.
bool run(const files::Path& config_path, const char* workers) {
  const auto count = parse_id(workers);
  if (!count) throw std::runtime_error("WORKERS must be a number from 1");
  if (FCGX_IsCGI() != 0) throw std::runtime_error("cannot accept: start this under spawn-fcgi");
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
    // Not on the worker's connection, which each fork must open for itself.
    db::Connection connection(worker.config.database.connection, db::Connection::Use::kServing);
    worker.announce(connection);
  } catch (const db::Unavailable& error) {
    log_event("starting without the database", error.what());
  }
  return run_forks(*count, [&] { return accept_until_signal(worker); });
}

}  // namespace
}  // namespace breakroom::web

int main(int argc, char** argv) {
  using namespace breakroom;
  const std::string argument = argc > 1 ? argv[1] : kDefaultConfigPath;
  web::block_pool_signals();
  ::umask(027);
  try {
    if (argument == "--routes") {
      web::print_routes(std::cout);
    } else if (argument == "--check") {
      web::TemplateSet(load_config(argc > 2 ? argv[2] : kDefaultConfigPath)).check();
    } else if (web::run(argument, argc > 2 ? argv[2] : "1")) {
      return ::execv(argv[0], argv);
    }
  } catch (const std::exception& error) {
    log_event("worker stopped", error.what());
    return 1;
  }
}
