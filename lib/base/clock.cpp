#include "lib/base/clock.h"

#include <array>
#include <ctime>

namespace breakroom {
namespace {

std::string formatted(Time time, const char* format) {
  const std::time_t seconds = unix_seconds(time);
  std::tm parts{};
  std::array<char, 32> text{};
  return {text.data(),
          std::strftime(text.data(), text.size(), format, ::gmtime_r(&seconds, &parts))};
}

}  // namespace

std::string to_string(Date date) {
  return formatted(date, "%F");
}

std::string to_string(Time time) {
  const auto padded = time.time_since_epoch() % Seconds(1) + Seconds(1);
  return formatted(time, "%F %T.") + std::to_string(padded.count()).substr(1) + "Z";
}

}  // namespace breakroom
