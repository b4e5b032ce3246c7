// A pool's processes. The first loads everything once and forks the workers, which share that
// memory.
#pragma once

#include <functional>

#include "lib/base/files/descriptor.h"

namespace breakroom::web {

// Call this first. From then on a signal interrupts nothing, and waits until it is asked for.
void block_pool_signals();

// Keeps `count` processes running `work` until a signal comes, and then tells them to stop. Returns
// true for SIGUSR2, which asks for a fresh start. For any other, it waits until they have ended.
bool run_forks(int count, const std::function<int()>& work);

// A worker's wait for a connection on its standard input. The same few workers are woken first, so
// on a quiet site the others take neither memory nor a connection to the database.
class Listener {
 public:
  Listener();

  // Returns false once the worker is to stop.
  bool wait() const;

 private:
  files::Descriptor signals_;
  files::Descriptor events_;
};

}  // namespace breakroom::web
