// The loops of the programs that a timer starts once a minute.
#pragma once

#include <chrono>
#include <functional>

namespace breakroom {

struct Schedule {
  std::chrono::milliseconds period{1000};
  std::chrono::milliseconds offset{0};  // It counts from the clock's whole second.
};

// Calls `action` on each tick while `goes_on` holds. A failure is logged under `name`, once until
// it changes, and the loop goes on.
void on_each_tick(const char* name, Schedule schedule, const std::function<bool()>& goes_on,
                  const std::function<void()>& action);

// Returns a condition that holds for `duration` from now.
std::function<bool()> lasting(std::chrono::seconds duration);

}  // namespace breakroom
