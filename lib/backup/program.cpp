#include "lib/backup/program.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <memory>
#include <system_error>

namespace breakroom {
namespace {

std::vector<char*> pointers_to(const std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size());
  for (const std::string& string : strings) pointers.push_back(const_cast<char*>(string.c_str()));
  return pointers;
}

pid_t start(const std::vector<std::string>& arguments, const std::vector<std::string>& environment,
            int output) {
  std::vector<char*> argv = pointers_to(arguments);
  argv.push_back(nullptr);
  std::vector<char*> envp = pointers_to(environment);  // Of two with one name, the first counts.
  for (char** ours = environ; *ours != nullptr; ++ours) envp.push_back(*ours);
  envp.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  ::posix_spawn_file_actions_init(&actions);
  ::posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  ::posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  ::posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
  // The site's user may not enter the folder where root typed the command.
  ::posix_spawn_file_actions_addchdir_np(&actions, "/");
  pid_t child = 0;
  const int error = ::posix_spawnp(&child, argv[0], &actions, nullptr, argv.data(), envp.data());
  ::posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    throw std::system_error(error, std::generic_category(), "cannot run " + arguments[0]);
  }
  return child;
}

}  // namespace

std::string run_program(const std::vector<std::string>& arguments,
                        const std::vector<std::string>& environment) {
  // In memory, so that the words "no space left" can still be written.
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> output(
      ::fdopen(::memfd_create("output", MFD_CLOEXEC), "r"), std::fclose);
  if (!output) throw std::system_error(errno, std::generic_category(), "memfd_create");
  const pid_t child = start(arguments, environment, ::fileno(output.get()));
  int status = -1;
  TEMP_FAILURE_RETRY(::waitpid(child, &status, 0));

  std::string printed;
  std::rewind(output.get());
  for (int byte = 0; (byte = std::fgetc(output.get())) != EOF;) printed += static_cast<char>(byte);
  if (status == 0) return printed;
  printed.erase(printed.find_last_not_of('\n') + 1);
  throw std::runtime_error(printed.empty() ? arguments[0] + " failed" : printed);
}

}  // namespace breakroom
