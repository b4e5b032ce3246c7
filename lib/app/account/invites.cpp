#include "lib/app/account/invites.h"

#include "lib/moderation/access/writing.h"
#include "lib/moderation/staff/log.h"
#include "lib/people/companies/companies.h"
#include "lib/prose/fields.h"
#include "lib/store/transaction.h"

namespace breakroom::actions {
namespace {

constexpr int kMemberInviteDays = 14;
constexpr Days kQuotaDays{30};

// A reader has one domain, so it must be one that each of the company's boards names.
std::string domain_for_all_boards(ReadTx& tx, const std::string& company) {
  const std::vector<std::string> all = companies::domains_named(tx, company);
  std::vector<std::string> fitting = all;
  for (const Board& board : access::list_boards(tx)) {
    const auto is_shut_out = [&](const std::string& domain) {
      return std::ranges::count(board.audience.domains, domain) == 0;
    };
    if (!std::ranges::all_of(all, is_shut_out)) std::erase_if(fitting, is_shut_out);
  }
  if (fitting.empty()) throw Refusal(Code::kInviteNeedsDomain, {{"domain", all[0]}});
  return fitting[0];
}

std::string own_proven_domain(ReadTx& tx, const Member& member, const std::string& company) {
  const auto& workplace = member.account.workplace;
  if (!workplace ||
      std::ranges::count(companies::domains_named(tx, company), workplace->domain) == 0)
    throw Refusal(Code::kInviteNeedsProof);
  return workplace->domain;
}

}  // namespace

std::vector<Secret> make_invites(const Context& context, const Staff& admin,
                                 const InviteBatch& batch) {
  access::require_admin(admin);
  require_range(batch.count, Field::kCount, 1, kMostInvitesAtOnce);
  require_range(batch.uses, Field::kUses, 1, accounts::kMostUses);
  accounts::NewInvite invite{checked_line(batch.name, Field::kBatch, 60, Need::kOptional),
                             batch.uses, batch.days};
  WriteTx tx(context);
  if (batch.company) {
    const int days = batch.days.value_or(accounts::kCompanyInviteDays);
    require_range(days, Field::kDays, 1, accounts::kMostCompanyInviteDays);
    invite.days = days;
    invite.domain = domain_for_all_boards(tx, *batch.company);
  }
  std::vector<Secret> codes(batch.count);
  for (Secret& code : codes) code = accounts::add_invite(tx, invite);
  staff::add_to_log(tx, admin.label, "act.make_invites", {},
                    std::to_string(batch.count) + " × " + std::to_string(batch.uses) +
                        (invite.domain ? ", " + *invite.domain : ""));
  tx.commit();
  return codes;
}

std::optional<Refusal> obstacle_to_inviting(ReadTx& tx, const Member& member) {
  const Config::Accounts& rules = tx.config.accounts;
  if (!access::is_counted(member)) return Refusal(Code::kRecoveredAccount);
  if (const Days age(rules.invite_age_days); !access::has_waited(tx, member, age)) {
    const std::string day = to_string(member.account.created_on + age);
    return Refusal(Code::kTooNewToInvite, {{"days", age.count()}, {"day", day}});
  }
  if (sanctions::status_of(tx, member, std::nullopt).has_any_ban)
    return Refusal(Code::kBannedFromInviting);
  if (accounts::count_invites_after(tx, member.id(), tx.clock.today() - kQuotaDays) <
      rules.invite_quota) {
    return std::nullopt;
  }
  return Refusal(Code::kInviteQuota, {{"limit", rules.invite_quota}, {"days", kQuotaDays.count()}});
}

Secret make_own_invite(const Context& context, const Member& member,
                       const std::optional<std::string>& company) {
  WriteTx tx(context);
  if (!accounts::lock(tx, member.id())) throw Refusal(Code::kSignedOut);
  if (const auto obstacle = obstacle_to_inviting(tx, member)) throw Refusal(*obstacle);
  accounts::NewInvite invite{.days = kMemberInviteDays, .inviter = member.id()};
  if (company) {
    invite.days = accounts::kCompanyInviteDays;
    invite.domain = own_proven_domain(tx, member, *company);
  }
  Secret code = accounts::add_invite(tx, invite);
  tx.commit();
  return code;
}

}  // namespace breakroom::actions
