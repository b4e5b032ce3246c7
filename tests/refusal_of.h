#pragma once

#include <string>

#include "lib/base/refusal/refusal.h"

// The code of the refusal that `action` throws, or "accepted".
template <class Action>
std::string refusal_of(Action action) {
  try {
    action();
  } catch (const breakroom::Refusal& refusal) {
    return name_of(refusal.code());
  }
  return "accepted";
}
