#pragma once

#include <optional>

#include "lib/base/clock.h"

namespace breakroom {

class TimeZone {
 public:
  TimeZone() = default;  // UTC.
  // Takes a name such as Pacific/Auckland, as a browser gives it.
  static std::optional<TimeZone> named(const std::string& name);

  Time start_of(Date day) const;

 private:
  std::string name_ = "UTC";
};

}  // namespace breakroom
