#include "lib/base/ticks.h"

#include <string>
#include <thread>

#include "lib/base/log.h"

namespace breakroom {

void on_each_tick(const char* name, Schedule schedule, const std::function<bool()>& goes_on,
                  const std::function<void()>& action) {
  std::string last_failure;
  do {
    const auto into_period =
        (std::chrono::system_clock::now().time_since_epoch() - schedule.offset) % schedule.period;
    std::this_thread::sleep_for(schedule.period - into_period);
    try {
      action();
      if (!last_failure.empty()) log_event(name, "working again");
      last_failure.clear();
    } catch (const std::exception& error) {
      if (last_failure != error.what()) log_event(name, error.what());
      last_failure = error.what();
    }
  } while (goes_on());
}

std::function<bool()> lasting(std::chrono::seconds duration) {
  const auto end = std::chrono::steady_clock::now() + duration;
  return [end] { return std::chrono::steady_clock::now() < end; };
}

}  // namespace breakroom
