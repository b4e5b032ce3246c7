// Tells the sweep of links which subjects still exist.
#include "lib/app/jobs/housekeeping.h"

#include "lib/moderation/sanctions.h"
#include "lib/people/accounts/account.h"
#include "lib/store/links.h"

namespace breakroom::actions {
namespace {

using links::Kind;
using Subjects = std::vector<std::string>;

Subjects posts_still_linked(ReadTx& tx, const Subjects& subjects) {
  const Days days(tx.config.privacy.authorship_days);
  std::vector<PostId> ids;
  std::ranges::transform(subjects, std::back_inserter(ids), from_subject);
  Subjects young;
  std::ranges::transform(
      posts::those_made_since(tx, ids,
                              days > Days(0) ? std::optional(tx.clock.now() - days) : std::nullopt),
      std::back_inserter(young), to_subject);
  return young;
}

Subjects live_subjects(ReadTx& tx, Kind kind, const Subjects& subjects) {
  const auto found_in = [&](const std::string& table, const std::string& column) {
    return db::column<std::string>(
        tx.exec("SELECT " + column + " FROM " + table + " WHERE " + column + " = ANY ($1)",
                {subjects}),
        column);
  };
  switch (kind) {
    case Kind::kAuthorship:
      return posts_still_linked(tx, subjects);
    case Kind::kPending:
    case Kind::kKeptPending:
      return found_in("pending_posts", "id");
    case Kind::kSanction:
    case Kind::kMailboxBan:
      return found_in("sanctions", "id");
    case Kind::kReport:
      return found_in("reports", "id");
    case Kind::kWaitingVotes:
      return found_in("polls", "serial");
    case Kind::kWaitingAgreements:
      return found_in("agreements", "serial");
    case Kind::kHold:
    case Kind::kMute:
    case Kind::kInvite:
    case Kind::kTenure:
    case Kind::kAnswer:
    case Kind::kKeptAuthorship:
    case Kind::kErasure:
    case Kind::kWithdrawal:
      break;
  }
  return subjects;
}

}  // namespace

void sweep_links(const Context& context, faults::Run& run) {
  links::sweep(context, run, [&](ReadTx& tx, Kind kind, std::vector<links::Link> batch) {
    const Subjects found = live_subjects(tx, kind, links::subjects_of(batch));
    const std::set<std::string> live(found.begin(), found.end());
    std::vector<AccountId> owners;
    if (links::is_owned_by_account(kind)) {
      for (const links::Link& link : batch) owners.emplace_back(link.list.owner);
    }
    const std::set<AccountId> gone = accounts::those_that_are_gone(tx, owners);
    std::erase_if(batch, [&](const links::Link& link) {
      return live.contains(link.subject) && !gone.contains(AccountId(link.list.owner));
    });
    return batch;
  });
}

}  // namespace breakroom::actions
