// A server that is frozen leaves its sockets open and runs none of its own timeouts, and libpq
// would wait for it for ever. This cuts such a connection. It is for a program with one thread.
#pragma once

namespace breakroom::db {

// From now on a wait for the server ends after 15 seconds. With `heartbeat`, a file that is touched
// while the server responds, it ends after one second if that file is two seconds old.
void start_watchdog(const char* heartbeat);

// One wait for the server. It does nothing unless the watchdog is started.
class Wait {
 public:
  explicit Wait(int socket);
  Wait(const Wait&) = delete;
  Wait& operator=(const Wait&) = delete;
  ~Wait();
};

// Returns true once for each time that the watchdog has cut a connection.
bool has_watchdog_fired();

}  // namespace breakroom::db
