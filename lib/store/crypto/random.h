// Values that nobody can guess.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "lib/store/crypto/secret.h"

namespace breakroom::crypto {

std::string random_bytes(std::size_t count);

// Returns a number from 0 to `bound` - 1.
std::int64_t random_below(std::int64_t bound);

// A positive id that says nothing of when its row was made.
std::int64_t random_id();

// The name is in the alphabet of lib/prose/text/codes.h.
std::string random_name(std::size_t length);

// A code for people to copy: `groups` groups of four, such as "k3mq-7xtd".
Secret random_code(int groups);

// A typed code without its case, spaces and dashes.
std::string canonical_code(const Secret& typed);

}  // namespace breakroom::crypto
