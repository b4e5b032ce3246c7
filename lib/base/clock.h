// The time by which things expire, wait and are dated. Queries take it as a parameter.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>

namespace breakroom {

using Seconds = std::chrono::seconds;
using Minutes = std::chrono::minutes;
using Hours = std::chrono::hours;
using Days = std::chrono::days;
using Time = std::chrono::sys_time<std::chrono::microseconds>;
using Date = std::chrono::sys_days;  // In UTC.

class Clock {
 public:
  Time now() const {
    return std::chrono::floor<Time::duration>(std::chrono::system_clock::now()) + ahead_;
  }

  // What is stored of a post has no seconds, and what is stored of a person no time of day.
  Time minute() const { return std::chrono::floor<Minutes>(now()); }
  Date today() const { return std::chrono::floor<Days>(now()); }

  void advance(Seconds by) { ahead_ += by; }

 private:
  Seconds ahead_{0};
};

// Returns the first day of the date's month.
inline Date month_of(Date date) {
  return date - (std::chrono::year_month_day(date).day() - std::chrono::day(1));
}

inline std::int64_t unix_seconds(Time time) {
  return std::chrono::floor<Seconds>(time.time_since_epoch()).count();
}

// Writes a date as 2026-01-31.
std::string to_string(Date date);
// Writes a time as 2026-01-31 09:30:59.123456Z.
std::string to_string(Time time);

}  // namespace breakroom
