#include "fcgi/budget.h"

#include "fcgi/pools.h"
#include "fcgi/session.h"

namespace breakroom::web {
namespace {

using namespace std::chrono_literals;

// The debts from which each cost is refused.
constexpr std::array<Debts::Amount, 3> kDebtLimits{3s, 4s, 6s};
constexpr Debts::Amount kOverdraft = 500ms;
// Four heavy requests at once take both cores of a small host, so that may not go on.
constexpr Debts::Amount kDebtLimitOfHeavyOverflow = 1500ms;
constexpr Debts::Amount kDebtLimitOfRefusals = 1s;

// A token that has been revoked must not spend its owner's budget.
std::optional<std::int64_t> debtor_of(const Call& call, std::string_view purpose) {
  if (!call.config.limits.enabled) return std::nullopt;
  const auto token = presented_token(call);
  if (!token || call.worker.snapshot.is_revoked(*token)) return std::nullopt;
  return call.context().keys.number(purpose, token->account.str());
}

Debts::Amount debt_of(const Call& call, std::int64_t debtor) {
  call.worker.debts.sink(call.worker.clock.now());
  return call.worker.debts.of(debtor);
}

void require_below(Debts::Amount debt, Debts::Amount limit) {
  if (debt < limit) return;
  const Seconds wait = std::chrono::floor<Seconds>((debt - limit) * Debts::kSinkFactor) + 1s;
  throw Refusal(Code::kTooMuchWork, {{"wait", wait.count()}});
}

// Two, since a page's style sheet and script ask at once, and a double tap waits for the first tap.
// A request that must not run again goes on without a turn.
std::optional<Turn> take_one_of_two(const Call& call, std::int64_t debtor, Debts::Amount debt,
                                    Pool overflow) {
  const Pool pool = call.request.pool();
  if ((pool != Pool::kPages && pool != Pool::kSlow) || call.has_written()) return std::nullopt;
  for (const std::int64_t which : {0, 1}) {
    Turn turn(call.worker, debtor ^ (static_cast<std::int64_t>(pool) * 2 + which) << 8);
    if (turn.try_take()) return turn;
  }
  if (pool == Pool::kSlow) require_below(debt, kDebtLimitOfHeavyOverflow);
  throw HandOver{overflow};
}

}  // namespace

Spending::Spending(Worker& worker, std::int64_t debtor, Debts::Amount most_debt,
                   std::optional<Turn> turn)
    : debts_(worker.debts), debtor_(debtor), most_debt_(most_debt), turn_(std::move(turn)) {}

Spending::~Spending() {
  const auto used = std::chrono::ceil<Debts::Amount>(std::chrono::steady_clock::now() - start_);
  debts_.add(debtor_, std::min(used, most_charge), most_debt_);
}

void spend(Call& call, Cost cost, Pool overflow) {
  const auto debtor = call.spending ? std::nullopt : debtor_of(call, "work");
  if (!debtor) return;
  if (call.request.pool() == Pool::kSlow) cost = Cost::kHeavy;
  const Debts::Amount limit = kDebtLimits.at(static_cast<std::size_t>(cost));
  const Debts::Amount debt = debt_of(call, *debtor);
  require_below(debt, limit);
  call.spending.emplace(call.worker, *debtor, limit + kOverdraft,
                        take_one_of_two(call, *debtor, debt, overflow));
}

bool spend_on_refusal(Call& call) {
  const auto debtor = debtor_of(call, "refusals");
  if (!debtor || debt_of(call, *debtor) >= kDebtLimitOfRefusals) return false;
  call.spending.emplace(call.worker, *debtor, kDebtLimitOfRefusals + kOverdraft);
  return true;
}

void spend_on_sign_in(Call& call, const std::string& login_hash) {
  if (!call.config.limits.enabled) return;
  const std::int64_t debtor = call.context().keys.number("sign-ins", login_hash);
  const Debts::Amount debt = debt_of(call, debtor);
  if (call.request.pool() == Pool::kBulk) require_below(debt, kDebtLimitOfHeavyOverflow);
  call.spending.emplace(call.worker, debtor, kDebtLimits[0],
                        take_one_of_two(call, debtor, debt, Pool::kBulk));
}

void cap_charge(Call& call, Debts::Amount most) {
  if (call.spending) call.spending->most_charge = most;
}

}  // namespace breakroom::web
