// A value in a file that all of a host's programs map. It starts as zeros.
#pragma once

#include <memory>

#include "lib/base/files/descriptor.h"

namespace breakroom::files {

std::shared_ptr<void> map_shared(const Path& path, std::size_t bytes);

// A release that changes the type takes another file name.
template <class Value>
std::shared_ptr<Value> map_shared(const Path& path) {
  return std::static_pointer_cast<Value>(map_shared(path, sizeof(Value)));
}

}  // namespace breakroom::files
