// Each account's budget of work: the time that its requests take of this host's workers.
#pragma once

#include "fcgi/turn.h"

namespace breakroom::web {

struct Call;

// As a debt grows, the first of these is refused first. No request takes a debt so far that the
// next kind is refused, so a long export or a flood of news costs nobody their reading.
enum class Cost {
  kHeavy,  // Work in the slow or the search pool.
  kLight,
  kPage,  // Rendering a page that is in no cache.
};

// What one request spends. It is charged when this ends.
class Spending {
 public:
  Spending(Worker& worker, std::int64_t debtor, Debts::Amount most_debt,
           std::optional<Turn> turn = {});
  Spending(const Spending&) = delete;
  Spending& operator=(const Spending&) = delete;
  ~Spending();

  Debts::Amount most_charge = Debts::Amount::max();

 private:
  Debts& debts_;
  std::int64_t debtor_;
  Debts::Amount most_debt_;
  std::optional<Turn> turn_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

// Call this before anything costly. It refuses with `too_much_work` if the account has spent its
// budget. An account that holds two workers of this pool already is handed over to `overflow`. A
// visitor has no budget.
void spend(Call& call, Cost cost, Pool overflow = Pool::kBulk);

// Giving a refused form's text back costs too, and has a small budget of its own. Returns false if
// that is spent as well.
bool spend_on_refusal(Call& call);

// A sign-in comes with no token, so its login has a budget of its own. That refuses only a third
// sign-in at once. The caller charges none that fails, or a stranger could spend it.
void spend_on_sign_in(Call& call, const std::string& login_hash);

// Charges this request no more than that.
void cap_charge(Call& call, Debts::Amount most);

}  // namespace breakroom::web
