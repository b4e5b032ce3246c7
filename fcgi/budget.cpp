#include "fcgi/budget.h"

#include "fcgi/pools.h"
#include "fcgi/session.h"

namespace breakroom::web {
namespace {

using namespace std::chrono_literals;

// The debts from which each cost is refused.
constexpr std::array<Debts::Amount, 3> kDebtLimits{3s, 4s, 6s};
constexpr Debts::Amount kOverdraft = 500ms;
constexpr Debts::Amount kDebtLimitOfOverflow = 1500ms;
constexpr Debts::Amount kDebtLimitOfRefusals = 5s;
// An upload waits for the media helper, whose work has limits of its own.
constexpr Debts::Amount kMostForUpload = 250ms;

// A token that has been revoked must not spend its owner's budget.
std::optional<std::int64_t> debtor_of(const Call& call) {
  if (!call.config.limits.enabled) return std::nullopt;
  const auto token = presented_token(call);
  if (!token || call.worker.snapshot.is_revoked(*token)) return std::nullopt;
  return call.context().keys.number("debtor", token->account.str());
}

// Two, since a page's style sheet and script ask at once, and a double tap waits for the first tap.
std::optional<Turn> take_one_of_two(const Call& call, std::int64_t hash) {
  for (const std::int64_t which : {0, 1}) {
    Turn turn(call.worker, hash ^ (static_cast<std::int64_t>(call.request.pool()) * 2 + which)
                                      << 8);
    if (turn.try_take()) return turn;
  }
  return std::nullopt;
}

Refusal too_much_work(Debts::Amount excess) {
  const Seconds wait = std::chrono::floor<Seconds>(excess * Debts::kSinkFactor) + 1s;
  return Refusal(Code::kTooMuchWork, {{"wait", wait.count()}});
}

}  // namespace

Spending::Spending(Worker& worker, std::int64_t debtor, Debts::Amount most_debt,
                   Debts::Amount most_charge)
    : debts_(worker.debts), debtor_(debtor), most_debt_(most_debt), most_charge_(most_charge) {}

Spending::~Spending() {
  const auto used = std::chrono::ceil<Debts::Amount>(std::chrono::steady_clock::now() - start_);
  debts_.add(debtor_, std::min(used, most_charge_), most_debt_);
}

void spend(Call& call, Cost cost, Pool overflow) {
  const auto debtor = call.spending ? std::nullopt : debtor_of(call);
  if (!debtor) return;
  const Pool pool = call.request.pool();
  if (cost == Cost::kLight && pool != Pool::kPages && pool != Pool::kUploads) cost = Cost::kHeavy;
  const Debts::Amount limit = kDebtLimits.at(static_cast<std::size_t>(cost));
  call.worker.debts.sink(call.worker.clock.now());
  const Debts::Amount debt = call.worker.debts.of(*debtor);
  const auto refuse = [&](Debts::Amount from) {
    if (call.request.method() != "GET")
      call.spending.emplace(call.worker, *debtor, kDebtLimitOfRefusals + kOverdraft, limit);
    return too_much_work(debt - from);
  };
  if (debt >= limit) throw refuse(limit);

  const bool takes_turn = pool == Pool::kPages || pool == Pool::kSlow;
  auto turn = takes_turn ? take_one_of_two(call, *debtor) : std::nullopt;
  if (takes_turn && !turn) {
    if (debt >= kDebtLimitOfOverflow) throw refuse(debt);
    throw HandOver{overflow};
  }
  call.spending.emplace(call.worker, *debtor, limit + kOverdraft,
                        pool == Pool::kUploads ? kMostForUpload : limit + kOverdraft);
  if (turn) call.spending->turn.emplace(std::move(*turn));
}

bool can_afford_refusal(const Call& call) {
  const auto debtor = debtor_of(call);
  return !debtor || call.worker.debts.of(*debtor) < kDebtLimitOfRefusals;
}

std::optional<Turn> take_sign_in_turn(const Call& call, const std::string& login_hash) {
  if (!call.config.limits.enabled) return std::nullopt;
  auto turn = take_one_of_two(call, call.context().keys.number("login", login_hash));
  if (!turn) throw too_much_work({});
  return turn;
}

}  // namespace breakroom::web
