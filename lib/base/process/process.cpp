#include "lib/base/process/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <memory>
#include <system_error>
#include <utility>

namespace breakroom {
namespace {

void require(int error) {
  if (error != 0) throw std::system_error(error, std::generic_category(), "starting a program");
}

std::vector<char*> pointers_to(const std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (const auto& string : strings) pointers.push_back(const_cast<char*>(string.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

void redirect(posix_spawn_file_actions_t& actions, int from, int to) {
  require(from < 0 ? posix_spawn_file_actions_addopen(&actions, to, "/dev/null", O_RDWR, 0)
                   : posix_spawn_file_actions_adddup2(&actions, from, to));
}

}  // namespace

Process::Process(const Command& command, int output, int errors, int input) {
  posix_spawn_file_actions_t actions;
  require(posix_spawn_file_actions_init(&actions));
  const std::unique_ptr<posix_spawn_file_actions_t, int (*)(posix_spawn_file_actions_t*)>
      actions_owner(&actions, posix_spawn_file_actions_destroy);
  redirect(actions, output, STDOUT_FILENO);
  redirect(actions, errors, STDERR_FILENO);
  redirect(actions, input, STDIN_FILENO);
  require(posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1));
  require(posix_spawn_file_actions_addchdir_np(&actions, command.folder.c_str()));

  posix_spawnattr_t attributes;
  require(posix_spawnattr_init(&attributes));
  const std::unique_ptr<posix_spawnattr_t, int (*)(posix_spawnattr_t*)> attributes_owner(
      &attributes, posix_spawnattr_destroy);
  sigset_t signals;
  sigemptyset(&signals);
  require(posix_spawnattr_setsigmask(&attributes, &signals));
  sigfillset(&signals);
  require(posix_spawnattr_setsigdefault(&attributes, &signals));
  // Not a session: Linux can give each one an equal share of the CPU, however nice its processes.
  const int flags = POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF |
                    (command.own_group ? POSIX_SPAWN_SETPGROUP : 0);
  require(posix_spawnattr_setflags(&attributes, static_cast<short>(flags)));

  const std::string& program = command.arguments.front();
  const int error =
      posix_spawnp(&id_, program.c_str(), &actions, &attributes,
                   pointers_to(command.arguments).data(), pointers_to(command.environment).data());
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot run " + program);
}

Process::~Process() {
  if (id_ != 0) stop();
}

int Process::wait() {
  return wait_for(std::exchange(id_, 0));
}

void Process::kill_group() const {
  // Until the leader is reaped, no other group can have its id.
  kill(-id_, SIGKILL);
}

int Process::stop() {
  kill_group();
  return wait();
}

int wait_for(pid_t child) {
  int status = SIGKILL;
  TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

}  // namespace breakroom
