// The config's keys, each with the place of its value.
#pragma once

#include <map>
#include <variant>

#include "lib/base/config/config.h"

namespace breakroom::options {

struct Number {
  std::int64_t* value;
  std::int64_t least = 1;
  std::int64_t most = 1'000'000;
};

using Option = std::variant<Number, bool*, std::string*, std::filesystem::path*>;
using Table = std::map<std::string, Option>;

// The options point into `c`.
Table table_of(Config& c);

// ". Did you mean KEY?" for a key that is misspelt or under the wrong table, or else "".
std::string hint_for(const std::string& typed, const Table& table);

}  // namespace breakroom::options
