// Runs another program to its end, with no shell between.
#pragma once

#include <string>
#include <vector>

namespace breakroom {

// Looks the first argument up on PATH, and runs it in the root folder with `environment`
// (NAME=VALUE) over ours. Returns all that it printed, or throws that if it failed.
std::string run_program(const std::vector<std::string>& arguments,
                        const std::vector<std::string>& environment = {});

}  // namespace breakroom
