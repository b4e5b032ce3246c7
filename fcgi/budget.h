// Each account's budget of work: the time that its requests take of this host's workers.
#pragma once

#include "fcgi/turn.h"

namespace breakroom::web {

struct Call;

// As a debt grows, the first of these is refused first. No request takes a debt so far that the
// next kind is refused, so a long export or a flood of news costs nobody their reading.
enum class Cost {
  kHeavy,  // Work outside the pages pool.
  kLight,
  kPage,  // Rendering a page that is in no cache.
};

// What one request spends. It is charged when this ends.
class Spending {
 public:
  Spending(Worker& worker, std::int64_t debtor, Debts::Amount most_debt, Debts::Amount most_charge);
  Spending(const Spending&) = delete;
  Spending& operator=(const Spending&) = delete;
  ~Spending();

  // Waiting for a database that is down or locked is not the sender's doing.
  void waive() { most_charge_ = {}; }

  std::optional<Turn> turn;

 private:
  Debts& debts_;
  std::int64_t debtor_;
  Debts::Amount most_debt_;
  Debts::Amount most_charge_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

// Call this before anything costly. It refuses with `too_much_work` if the account has spent its
// budget. An account that holds two workers of this pool already is handed over to `overflow`. A
// visitor has no budget.
void spend(Call& call, Cost cost, Pool overflow = Pool::kBulk);

// A refusal costs too, if it gives a long text back. Returns false once even that is too much.
bool can_afford_refusal(const Call& call);

// A sign-in comes with no token, and is not charged: a stranger could spend another's budget. It
// only refuses a login that holds two workers already.
std::optional<Turn> take_sign_in_turn(const Call& call, const std::string& login_hash);

}  // namespace breakroom::web
