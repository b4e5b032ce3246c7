#pragma once

#include <iosfwd>
#include <variant>

#include "fcgi/handlers.h"

namespace breakroom::web {

// Where a request runs, and what it spends of its account's budget: see budget.h.
BREAKROOM_NAMED_ENUM(
    Work,
    kFree,    // A tiny body, and so cheap or so urgent that it spends nothing.
    kQuick,   // A body of up to kMaxFormBytes.
    kSlow,    // A body of up to kMaxFormBytes, in the slow pool.
    kSearch,  // In the search pool.
    kCached,  // A page that goes through cache.h, and spends only if it is rendered.
    kUpload,  // Up to four media files, in the uploads pool if there is one.
    kList)    // One file of up to 4 MB, in the slow pool.

// What a second send of the same form gets: see once.h.
enum class Repeat {
  kSameReply,
  kSameReplyToAnyChoice,  // Nothing that is derived from a vote's choice may be stored.
  kRunsAgain,             // It changes nothing, or its action knows a repeat by itself.
};

// The route table does not compile if a handler takes what its route's guard does not give.
using Handler = std::variant<ForAnyone*, ForViewer*, ForReader*, ForMember*, ForStaff*>;

Reply run_handler(const Handler& handler, Call& call, const Admission& admission);

struct Route {
  std::string_view method;
  std::string_view path;
  Who who;
  Work work;
  Handler handler;
  std::optional<Handler> again;  // Shows the form with its refusal and what was typed.
  Repeat repeat = Repeat::kSameReply;
};

// Fills `args` if it finds one. An empty `method` matches any.
const Route* find_route(std::string_view method, std::string_view path, PathArgs& args);

// Builds the path from which `find_route` would get this route and these arguments.
std::string path_of(const Route& route, const PathArgs& args);

// Prints a line for each route: method, path, who, work.
void print_routes(std::ostream& out);

}  // namespace breakroom::web
