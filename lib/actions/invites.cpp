#include "lib/actions/invites.h"

#include "lib/access/writing.h"
#include "lib/accounts/invites.h"
#include "lib/actions/transaction.h"
#include "lib/fields/fields.h"

namespace breakroom::actions {
namespace {

constexpr int kMemberInviteDays = 14;
constexpr Days kQuotaDays{30};

}  // namespace

std::vector<Secret> make_invites(const Context& context, const Staff& admin,
                                 const InviteBatch& batch) {
  access::require_admin(admin);
  require_range(batch.count, Field::kCount, 1, kMostInvitesAtOnce);
  require_range(batch.uses, Field::kUses, 1, accounts::kMostUses);
  const accounts::NewInvite invite{checked_line(batch.name, Field::kBatch, 60, Need::kOptional),
                                   batch.uses, batch.days};
  Transaction tx(context);
  std::vector<Secret> codes(batch.count);
  for (Secret& code : codes) code = accounts::add_invite(context, tx, invite);
  tx.log(admin, Act::kMakeInvites, {},
         std::to_string(batch.count) + " × " + std::to_string(batch.uses));
  tx.commit();
  return codes;
}

void revoke_invite(const Context& context, const Staff& admin, InviteId id) {
  access::require_admin(admin);
  Transaction tx(context);
  if (accounts::revoke_admin_invite(tx, id)) tx.log(admin, Act::kRevokeInvites);
  tx.commit();
}

void revoke_invite_batch(const Context& context, const Staff& admin, const std::string& name) {
  access::require_admin(admin);
  Transaction tx(context);
  if (accounts::revoke_batch(tx, name)) tx.log(admin, Act::kRevokeInvites);
  tx.commit();
}

Secret make_own_invite(const Context& context, const Member& member) {
  const Config::Accounts& rules = context.config.accounts;
  access::require_counted(member);
  if (!access::has_waited(context, member, Days(rules.invite_age_days)))
    throw Refusal(Code::kTooNewToInvite, {{"days", rules.invite_age_days}});
  Transaction tx(context);
  if (sanctions::has_any_ban(tx.context, tx, member.id())) throw Refusal(Code::kBannedFromInviting);
  if (!accounts::lock(tx, member.id())) throw Refusal(Code::kSignedOut);
  const Date before_quota = context.clock.today() - kQuotaDays;
  if (accounts::count_invites_after(tx.context, tx, member.id(), before_quota) >=
      rules.invite_quota)
    throw Refusal(Code::kInviteQuota,
                  {{"limit", rules.invite_quota}, {"days", kQuotaDays.count()}});
  Secret code =
      accounts::add_invite(context, tx, {.days = kMemberInviteDays, .inviter = member.id()});
  tx.commit();
  return code;
}

}  // namespace breakroom::actions
