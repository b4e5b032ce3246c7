#pragma once

#include "fcgi/call.h"
#include "lib/people/accounts/account.h"

namespace breakroom::web {

// An export holds this many megabytes of files. Past that, a file is only named.
inline constexpr int kExportMegabytes = 30;

// An export has no address and no login, so that a copy on a work laptop names nobody.
Reply export_of(const Call& call, const Member& member);

}  // namespace breakroom::web
