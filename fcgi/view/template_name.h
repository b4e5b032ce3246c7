#pragma once

#include <stdexcept>
#include <string_view>

namespace breakroom::web {

// The path of a file under templates/. One that is not there does not compile.
class TemplateName {
 public:
  consteval TemplateName(const char* name) : name_(name) {
    for (const std::string_view known : kAll) {
      if (known == name_) return;
    }
    throw std::logic_error("templates/ has no such file");
  }

  std::string_view str() const { return name_; }

 private:
  static constexpr std::string_view kAll[] = {
#include "template_names.inc"
  };

  std::string_view name_;
};

}  // namespace breakroom::web
