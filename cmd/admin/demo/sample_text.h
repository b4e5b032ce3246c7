// Office talk for demos and benchmarks. The same seed gives the same text.
#pragma once

#include <random>
#include <string>

namespace breakroom::demo {

std::string sample_title(std::minstd_rand& random);

// The source of post number `post`, which may quote earlier ones in its thread.
std::string sample_post(std::minstd_rand& random, int post);

}  // namespace breakroom::demo
