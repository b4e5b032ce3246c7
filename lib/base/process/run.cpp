#include "lib/base/process/run.h"

#include <sys/mman.h>

#include <deque>
#include <optional>

#include "lib/base/files/descriptor.h"
#include "lib/base/process/process.h"

namespace breakroom {
namespace {

files::Descriptor file_in_memory() {
  return files::Descriptor(files::checked(::memfd_create("run", MFD_CLOEXEC), "memfd_create"));
}

Process::Command command_for(const Program& program) {
  // The site's user may not enter the folder where root typed the command.
  Process::Command command{
      .arguments = program.arguments, .folder = "/", .environment = program.environment};
  // If two variables have one name, the first counts.
  for (char** ours = environ; *ours != nullptr; ++ours) command.environment.emplace_back(*ours);
  return command;
}

}  // namespace

std::string run_program(const std::vector<std::string>& arguments,
                        const std::vector<std::string>& environment) {
  return run_pipeline({{arguments, environment}});
}

std::string run_pipeline(const std::vector<Program>& programs, std::string_view input) {
  // In memory, so that the words "no space left" can still be written.
  const files::Descriptor output = file_in_memory();
  // Before the pipes: if a program cannot start, they must close before we wait for the others.
  std::deque<Process> running;
  std::optional<files::Descriptor> source = file_in_memory();
  source->write(input);
  ::lseek(source->fd(), 0, SEEK_SET);
  for (const Program& program : programs) {
    files::Pipe pipe = files::make_pipe();
    const int sink = &program == &programs.back() ? output.fd() : pipe.writer.fd();
    running.emplace_back(command_for(program), sink, output.fd(), source->fd());
    source.emplace(std::move(pipe.reader));
  }
  std::string failed;
  for (std::size_t at = 0; at < programs.size(); ++at) {
    if (running[at].wait() != 0) failed = programs[at].arguments[0];
  }

  ::lseek(output.fd(), 0, SEEK_SET);
  std::string printed = output.read_to_end();
  if (failed.empty()) return printed;
  printed.erase(printed.find_last_not_of('\n') + 1);
  throw std::runtime_error(printed.empty() ? failed + " failed" : printed);
}

}  // namespace breakroom
