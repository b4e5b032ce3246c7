#include "fcgi/counters.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <sstream>

#include "lib/base/files/shared_memory.h"

namespace breakroom::web {
namespace {

using Count = std::atomic<std::uint64_t>;

constexpr std::array kBuckets{0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10.0};
constexpr std::size_t kPools = static_cast<std::size_t>(Pool::kBulk) + 1;
constexpr std::array kKinds{"malformed", "invalid",  "too_large", "signed_out", "forbidden",
                            "not_found", "conflict", "too_often", "no_space",   "unavailable"};
static_assert(kKinds.size() == static_cast<std::size_t>(Refusal::Kind::kUnavailable) + 1);

}  // namespace

struct Counters::Table {
  struct Pool {
    std::array<Count, 600> by_status;
    std::array<Count, kBuckets.size() + 1> by_time;
    Count nanoseconds;
  };
  std::array<Pool, kPools> pools;
  std::array<Count, kKinds.size()> refusals;
  Count database_reads;
};

Counters::Counters(const files::Path& folder)
    : table_(files::map_shared<Table>(folder / "counters-2")) {}

void Counters::count_request(Pool in_pool, int status, std::chrono::nanoseconds time) {
  Table::Pool& pool = table_->pools.at(static_cast<std::size_t>(in_pool));
  const double seconds = std::chrono::duration<double>(time).count();
  ++pool.by_status.at(status);
  ++pool.by_time.at(std::lower_bound(kBuckets.begin(), kBuckets.end(), seconds) - kBuckets.begin());
  pool.nanoseconds += time.count();
}

void Counters::count_refusal(Refusal::Kind kind) {
  ++table_->refusals.at(static_cast<std::size_t>(kind));
}

void Counters::count_database_read() {
  ++table_->database_reads;
}

std::string Counters::report() const {
  std::ostringstream requests;
  std::ostringstream times;
  requests << "# TYPE breakroom_requests_total counter\n";
  times << "# TYPE breakroom_request_seconds histogram\n";
  for (std::size_t index = 0; index < kPools; ++index) {
    const Table::Pool& pool = table_->pools[index];
    const std::string label = std::string("{pool=\"") + names_of<Pool>()[index] + '"';
    for (std::size_t status = 0; status < pool.by_status.size(); ++status) {
      if (pool.by_status[status] == 0) continue;
      requests << "breakroom_requests_total" << label << ",status=\"" << status << "\"} "
               << pool.by_status[status] << '\n';
    }
    std::uint64_t count = 0;
    for (std::size_t bucket = 0; bucket < pool.by_time.size(); ++bucket) {
      times << "breakroom_request_seconds_bucket" << label << ",le=\"";
      (bucket < kBuckets.size() ? times << kBuckets[bucket] : times << "+Inf");
      times << "\"} " << (count += pool.by_time[bucket]) << '\n';
    }
    times << "breakroom_request_seconds_sum" << label << "} "
          << std::to_string(static_cast<double>(pool.nanoseconds) / 1e9) << '\n'
          << "breakroom_request_seconds_count" << label << "} " << count << '\n';
  }
  requests << times.str() << "# TYPE breakroom_refusals_total counter\n";
  for (std::size_t kind = 0; kind < kKinds.size(); ++kind) {
    requests << "breakroom_refusals_total{kind=\"" << kKinds[kind] << "\"} "
             << table_->refusals[kind] << '\n';
  }
  requests << "# TYPE breakroom_database_reads_total counter\nbreakroom_database_reads_total "
           << table_->database_reads << '\n';
  return requests.str();
}

}  // namespace breakroom::web
