// The one way to start a program. It inherits no environment, descriptor or signal setting.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string>
#include <vector>

namespace breakroom {

// Owns a child process. At the end it is waited for, and killed first if it has its own group.
class Process {
 public:
  struct Command {
    std::vector<std::string> arguments;  // The first is the program: a path, or a name on PATH.
    std::filesystem::path folder = ".";
    bool own_group = false;                // It leads a new process group.
    std::vector<std::string> environment;  // NAME=VALUE.
  };

  // The child writes to `output` and `errors`, and reads `input`. A negative one is /dev/null.
  Process(const Command& command, int output, int errors, int input = -1);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  pid_t id() const { return id_; }

  // Waits for the end, once. Returns the exit code, or 128 plus the number of the fatal signal.
  int wait();

  // Kills whatever is left of the child's own group. Any thread may call it, until `wait` or
  // `stop`.
  void kill_group() const;

  // Does as `kill_group` and then `wait` do.
  int stop();

 private:
  pid_t id_ = 0;
};

// Waits for any child of this process as Process::wait does.
int wait_for(pid_t child);

}  // namespace breakroom
