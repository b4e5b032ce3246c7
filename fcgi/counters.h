// The host's counts of requests, in a file that all its workers map. They name no route, board or
// client.
#pragma once

#include <chrono>
#include <memory>
#include <string>

#include "fcgi/http/request.h"
#include "lib/base/files/files.h"
#include "lib/base/refusal/refusal.h"

namespace breakroom::web {

class Counters {
 public:
  explicit Counters(const files::Path& folder);

  void count_request(Pool pool, int status, std::chrono::nanoseconds time);
  void count_refusal(Refusal::Kind kind);
  void count_database_read();

  // Returns the counts in Prometheus's text format.
  std::string report() const;

 private:
  struct Table;
  std::shared_ptr<Table> table_;
};

}  // namespace breakroom::web
