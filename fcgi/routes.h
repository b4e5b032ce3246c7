#pragma once

#include <iosfwd>

#include "fcgi/visit.h"

namespace breakroom::web {

enum class Who {
  kAnyone,
  kVisitor,  // Anyone, or members while the site is closed.
  kReader,   // Of the path's board.
  kPoster,   // A member who reads the path's board.
  kMember,
  kStaff,
  kAdmin,
  kMonitor,  // Whoever reaches nginx's metrics port.
};

enum class Work {
  kQuick,   // A body of up to kMaxFormBytes.
  kSlow,    // The same, in the slow pool.
  kCached,  // A page that goes through `cached`.
  kUpload,  // Up to four media files, in the slow pool if there is one.
  kList,    // One file of up to 4 MB, in the slow pool.
};

using Handler = Reply (*)(Visit&);

struct Route {
  std::string_view method;
  std::string_view path;
  Who who;
  Work work;
  Handler handler;
  Handler again = nullptr;  // Shows the form with its refusal and what was typed.
};

// Fills `args` if it finds one. An empty `method` matches any.
const Route* find_route(std::string_view method, std::string_view path, PathArgs& args);

// A line for each: method, path, who, work.
void print_routes(std::ostream& out);

}  // namespace breakroom::web
