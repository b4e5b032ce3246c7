#include "lib/site/debts.h"

#include <algorithm>
#include <array>
#include <atomic>

#include "lib/base/files/shared_memory.h"

namespace breakroom {

// A debtor has two slots, and owes the lesser, so one that it shares with another does it no harm.
struct Debts::Table {
  using Slot = std::atomic<std::int32_t>;
  static constexpr std::int64_t kSlots = 8192;

  std::array<Slot*, 2> slots_of(std::int64_t debtor) {
    return {&slots.at(debtor % kSlots), &slots.at(kSlots + debtor / kSlots % kSlots)};
  }

  std::atomic<Time> sunk_at;
  std::array<Slot, 2 * kSlots> slots;
};

namespace {

template <class Change>
void change_slot(std::atomic<std::int32_t>& slot, const Change& change) {
  for (std::int32_t old = slot;
       change(old) != old &&
       !slot.compare_exchange_weak(old, static_cast<std::int32_t>(change(old)));) {
  }
}

}  // namespace

Debts::Debts(const files::Path& folder) : table_(files::map_shared<Table>(folder / "debts")) {}

Debts::Amount Debts::of(std::int64_t debtor) const {
  const auto [one, other] = table_->slots_of(debtor);
  return Amount(std::min(one->load(), other->load()));
}

void Debts::add(std::int64_t debtor, Amount amount, Amount most) {
  for (Table::Slot* slot : table_->slots_of(debtor)) {
    change_slot(*slot, [&](std::int64_t old) {
      return std::max(old, std::min(old + amount.count(), most.count()));
    });
  }
}

void Debts::sink(Time now) {
  Time last = table_->sunk_at;
  // A clock that has been set back starts the count anew.
  if (std::chrono::abs(now - last) < std::chrono::milliseconds(100) ||
      !table_->sunk_at.compare_exchange_strong(last, now) || now < last) {
    return;
  }
  const std::int64_t step = std::chrono::floor<Amount>(now - last).count() / kSinkFactor;
  for (Table::Slot& slot : table_->slots)
    change_slot(slot, [&](std::int64_t old) { return std::max<std::int64_t>(old - step, 0); });
}

}  // namespace breakroom
