#pragma once

#include <string>
#include <utility>

namespace breakroom {

// A password, code, token or key. It cannot be printed or put in a query by accident.
class Secret {
 public:
  Secret() = default;
  explicit Secret(std::string value) : value_(std::move(value)) {}

  const std::string& reveal() const { return value_; }

 private:
  std::string value_;
};

}  // namespace breakroom
