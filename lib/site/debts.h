// How much of the workers' time each account has lately used on this host. A time of use would date
// an account beside its posts. So this is in shared memory alone, and holds neither a name nor a
// time: only amounts, which sink to nothing.
#pragma once

#include <memory>

#include "lib/base/clock.h"
#include "lib/base/files/descriptor.h"

namespace breakroom {

class Debts {
 public:
  using Amount = std::chrono::microseconds;
  // A debt takes so many times its amount to sink to nothing.
  static constexpr int kSinkFactor = 5;

  explicit Debts(const files::Path& folder);

  // `debtor` is a keyed hash.
  Amount of(std::int64_t debtor) const;
  // It raises the debt to `most` at the highest.
  void add(std::int64_t debtor, Amount amount, Amount most);
  // Lowers all debts by the time since any program last did.
  void sink(Time now);

 private:
  struct Table;
  std::shared_ptr<Table> table_;
};

}  // namespace breakroom
