#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "lib/store/db/id.h"

namespace breakroom {

using BoardId = db::Id<struct BoardTag, int>;
using ThreadNumber = db::Id<struct ThreadTag, int>;  // Counts from 1 on each board.

// One to twenty lower-case letters and digits.
class BoardName {
 public:
  // Takes only the exact spelling, as in a page's path.
  static std::optional<BoardName> match(std::string_view text);
  // Takes any case, with spaces or slashes around the name.
  static BoardName parse(std::string_view typed);

  const std::string& str() const { return name_; }

 private:
  explicit BoardName(std::string_view name) : name_(name) {}

  std::string name_;
};

}  // namespace breakroom
