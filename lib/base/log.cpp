#include "lib/base/log.h"

#include <cstdio>
#include <string>

namespace breakroom {

void log_event(std::string_view event, std::string_view detail) {
  std::string line(event);
  // The later lines of a database error quote the row.
  if (!detail.empty()) line.append(": ").append(detail.substr(0, detail.find('\n')));
  line += '\n';
  std::fputs(line.c_str(), stderr);
}

}  // namespace breakroom
