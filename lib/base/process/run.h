// Runs another program to its end, with no shell between.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace breakroom {

// Looks the first argument up on PATH, and runs it in the root folder with `environment`
// (NAME=VALUE) over ours. Returns all that it printed, or throws that if it failed.
std::string run_program(const std::vector<std::string>& arguments,
                        const std::vector<std::string>& environment = {});

struct Program {
  std::vector<std::string> arguments;
  std::vector<std::string> environment;
};

// Runs programs at once, each as `run_program` does. The first reads `input`, which never reaches a
// disk, and each later one reads what the one before writes. It fails if any of them does.
std::string run_pipeline(const std::vector<Program>& programs, std::string_view input = {});

}  // namespace breakroom
