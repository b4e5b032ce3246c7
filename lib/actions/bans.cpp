#include "lib/actions/bans.h"

#include "lib/accounts/invites.h"
#include "lib/fields/fields.h"

namespace breakroom::actions {
namespace {

constexpr Days kWarningDays{90};

std::string checked_reason(std::string_view reason) {
  return checked_line(reason, Field::kReason, 500, Need::kRequired);
}

sanctions::Sanction lock_for_review(Transaction& tx, const Staff& staff, SanctionId id) {
  auto ban = sanctions::lock_ban(tx, id);
  if (!ban) throw not_found();
  access::require_reviewer(tx.context, tx, staff, *ban);
  return std::move(*ban);
}

void lift(Transaction& tx, const Staff& staff, SanctionId id) {
  const sanctions::Offence offence = lock_for_review(tx, staff, id).offence;
  sanctions::remove(tx, id);
  tx.log(staff, Act::kLiftBan, {offence.board, offence.post});
}

}  // namespace

void lift_ban(const Context& context, const Staff& staff, SanctionId id) {
  Transaction tx(context);
  lift(tx, staff, id);
  tx.commit();
}

int lift_bans_for(const Context& context, const Staff& staff, const PostRef& post) {
  Transaction tx(context);
  const Board board = access::moderated_board(tx, staff, post.board);
  const auto bans = sanctions::bans_for(tx, {board.id, post.thread, post.post});
  for (const SanctionId id : bans) lift(tx, staff, id);
  tx.commit();
  return static_cast<int>(bans.size());
}

void deny_appeal(const Context& context, const Staff& staff, SanctionId id) {
  Transaction tx(context);
  const sanctions::Sanction ban = lock_for_review(tx, staff, id);
  if (!ban.appeal) throw Refusal(Code::kNoAppeal);
  if (ban.appeal_denied) return;
  sanctions::deny_appeal(tx, id);
  tx.log(staff, Act::kDenyAppeal, {ban.offence.board, ban.offence.post});
  tx.commit();
}

void appeal(const Context& context, const Secret& pass, std::string_view text) {
  const auto id = sanctions::read_appeal_pass(context, pass);
  if (!id) throw not_found();
  const std::string checked = checked_text(text, Field::kAppeal, 2000, Need::kRequired);
  Transaction tx(context);
  if (!sanctions::add_appeal(tx, *id, checked, tx.now())) throw Refusal(Code::kAlreadyAppealed);
  tx.commit();
}

std::vector<sanctions::Sanction> read_own_sanctions(const Context& context,
                                                    const accounts::Account& account) {
  Transaction tx(context);
  auto own = sanctions::sanctions_of(tx.context, tx, account.id);
  if (!own.empty()) sanctions::mark_seen(tx.context, tx, account.id);
  tx.commit();
  return own;
}

sanctions::Terms warning_terms(const Context& context, std::string_view reason) {
  return {sanctions::Kind::kWarning, false, checked_reason(reason),
          context.clock.now() + kWarningDays};
}

sanctions::Terms ban_terms(const Context& context, const Staff& staff, const BanRequest& request) {
  access::require_reach(staff, request.site_wide);
  sanctions::Terms terms{sanctions::Kind::kBan, request.site_wide, checked_reason(request.reason)};
  if (request.days) {
    require_range(*request.days, Field::kDays, 1, kMostDays);
    terms.ends = context.clock.now() + Days(*request.days);
  }
  return terms;
}

void ban(Transaction& tx, const Staff& staff, AccountId author, const sanctions::Offence& offence,
         const sanctions::Terms& terms) {
  sanctions::add(tx.context, tx, author, offence, terms);
  accounts::revoke_invites_of(tx.context, tx, author);
  sign_out_if_locked_out(tx, author);
  tx.log(staff, terms.site_wide ? Act::kBanEverywhere : Act::kBan, {offence.board, offence.post});
}

void sign_out_if_locked_out(Transaction& tx, AccountId account) {
  if (!access::is_locked_out(tx.context, tx, accounts::load(tx.context, tx, account))) return;
  accounts::revoke_all_tokens(tx.context, tx, account);
  tx.hide_row_after_commit(account);
}

}  // namespace breakroom::actions
