// How a queue passes over a bad row, and tells the operator of it. A report has a count and a
// cause, and never says which row, file or post it was.
#pragma once

#include <functional>

#include "lib/store/db/db.h"

namespace breakroom::faults {

// One pass over a queue.
class Run {
 public:
  Run(db::Connection& connection, std::string queue)
      : connection_(connection), queue_(std::move(queue)) {}

  // Counts what `work` throws, and then returns false. It throws only if the database is gone,
  // which is no row's fault. If `work` uses the database, the caller must have no transaction open.
  bool attempt(const std::function<void()>& work) { return try_work(work, true) == Outcome::kDone; }

  // Gives `work` all the rows at once. If that fails, gives it each half, down to the bad rows.
  // Rows that met a lock are left together for the next run, since each try would wait again.
  template <class Row, class Work>
  void attempt_in_parts(const std::vector<Row>& rows, const Work& work) {
    if (rows.empty()) return;
    const bool is_single = rows.size() == 1;
    if (try_work([&] { work(rows); }, is_single) != Outcome::kFailed || is_single) return;
    const auto middle = rows.begin() + std::ssize(rows) / 2;
    attempt_in_parts(std::vector<Row>(rows.begin(), middle), work);
    attempt_in_parts(std::vector<Row>(middle, rows.end()), work);
  }

  bool has_failed() const { return failures_ > 0; }

  // Replaces the queue's report, or removes it if nothing failed. A change is logged.
  void finish();

 private:
  enum class Outcome { kDone, kLocked, kFailed };

  Outcome try_work(const std::function<void()>& work, bool counts_failure);

  db::Connection& connection_;
  std::string queue_;
  int failures_ = 0;
  bool met_only_locks_ = true;
  std::string cause_;
};

struct Report {
  std::string queue;
  int failures = 0;
  std::string cause;
};

// A queue that has met nothing but locks is left out for its first ten seconds.
std::vector<Report> read_all(db::Tx& tx);

}  // namespace breakroom::faults
