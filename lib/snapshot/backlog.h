// How far behind the timers' programs are.
#pragma once

#include "lib/db/db.h"
#include "lib/files/files.h"

namespace breakroom::snapshot {

struct Backlog {
  std::int64_t refresh_lag_seconds = 0;  // Of the oldest change that no view shows yet.
  std::int64_t mails = 0;
  std::int64_t failing_mails = 0;
  std::int64_t videos = 0;
  bool is_standby = false;
};

Backlog read_backlog(db::Tx& tx);

// Since the refresher last confirmed the host's snapshot: since 1970, if it never has.
double age_in_seconds(const files::Path& folder);

}  // namespace breakroom::snapshot
