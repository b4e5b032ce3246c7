#include "lib/process/run.h"

#include <sys/mman.h>

#include "lib/files/descriptor.h"
#include "lib/process/process.h"

namespace breakroom {

std::string run_program(const std::vector<std::string>& arguments,
                        const std::vector<std::string>& environment) {
  // The site's user may not enter the folder where root typed the command.
  Process::Command command{.arguments = arguments, .folder = "/", .environment = environment};
  // Of two with one name, the first counts.
  for (char** ours = environ; *ours != nullptr; ++ours) command.environment.emplace_back(*ours);
  // In memory, so that the words "no space left" can still be written.
  const files::Descriptor output(
      files::checked(::memfd_create("output", MFD_CLOEXEC), "memfd_create"));
  const int exit_code = Process(command, output.fd(), output.fd()).wait();

  ::lseek(output.fd(), 0, SEEK_SET);
  std::string printed = output.read_to_end();
  if (exit_code == 0) return printed;
  printed.erase(printed.find_last_not_of('\n') + 1);
  throw std::runtime_error(printed.empty() ? arguments[0] + " failed" : printed);
}

}  // namespace breakroom
