#include "lib/base/time_zone.h"

#include <unicode/basictz.h>

#include <memory>

namespace breakroom {
namespace {

std::unique_ptr<icu::TimeZone> load_zone(const std::string& name) {
  return std::unique_ptr<icu::TimeZone>(
      icu::TimeZone::createTimeZone(icu::UnicodeString::fromUTF8(name)));
}

}  // namespace

std::optional<TimeZone> TimeZone::named(const std::string& name) {
  if (*load_zone(name) == icu::TimeZone::getUnknown()) return std::nullopt;
  TimeZone zone;
  zone.name_ = name;
  return zone;
}

Time TimeZone::start_of(Date day) const {
  using Milliseconds = std::chrono::milliseconds;
  std::int32_t usual = 0;
  std::int32_t summer = 0;
  UErrorCode status = U_ZERO_ERROR;
  // Where the clocks change at midnight, the day begins at the first moment that has its date.
  dynamic_cast<const icu::BasicTimeZone&>(*load_zone(name_))
      .getOffsetFromLocal(static_cast<UDate>(Milliseconds(day.time_since_epoch()).count()),
                          UCAL_TZ_LOCAL_FORMER, UCAL_TZ_LOCAL_FORMER, usual, summer, status);
  return day - Milliseconds(usual + summer);
}

}  // namespace breakroom
