#include "lib/app/moderation/bans.h"

#include "lib/people/accounts/invites.h"
#include "lib/prose/fields.h"

namespace breakroom::actions {
namespace {

constexpr Days kWarningDays{90};

std::string checked_answer(std::string_view answer) {
  return checked_text(answer, Field::kAnswer, 2000, Need::kOptional);
}

sanctions::Sanction lock_for_review(Transaction& tx, const Staff& staff, SanctionId id) {
  auto ban = sanctions::lock_ban(tx, id);
  if (!ban) throw Refusal(Code::kNoSuchBan);
  access::require_reviewer(tx.context, tx, staff, *ban);
  return std::move(*ban);
}

// The bans are all for one post, so the log has one entry.
void lift(Transaction& tx, const Staff& staff, const std::vector<sanctions::Sanction>& bans,
          const std::string& answer) {
  for (const sanctions::Sanction& ban : bans) {
    access::require_reviewer(tx.context, tx, staff, ban);
    if (ban.appeal) {
      sanctions::answer_appeal(tx.context, tx, ban.id, sanctions::Ruling::kGranted, answer);
    } else {
      sanctions::remove(tx, ban.id);
    }
  }
  if (!bans.empty()) tx.log(staff, Act::kLiftBan, {bans[0].offence.board, bans[0].offence.post});
}

}  // namespace

void lift_ban(const Context& context, const Staff& staff, SanctionId id, std::string_view answer) {
  Transaction tx(context);
  const sanctions::Sanction ban = lock_for_review(tx, staff, id);
  const auto& post = ban.offence.post;
  lift(tx, staff, post ? sanctions::lock_bans_for(tx, *post) : std::vector{ban},
       checked_answer(answer));
  tx.commit();
}

int lift_bans_for(const Context& context, const Staff& staff, const PostRef& post) {
  Transaction tx(context);
  const Board board = access::moderated_board(tx, staff, post.board);
  const int lifted = lift_bans_for(tx, staff, {board.id, post.thread, post.post});
  tx.commit();
  return lifted;
}

int lift_bans_for(Transaction& tx, const Staff& staff, const PostId& post) {
  const auto bans = sanctions::lock_bans_for(tx, post);
  lift(tx, staff, bans, "");
  return static_cast<int>(bans.size());
}

bool deny_appeal(const Context& context, const Staff& staff, SanctionId id,
                 std::string_view answer) {
  Transaction tx(context);
  const sanctions::Sanction ban = lock_for_review(tx, staff, id);
  if (!ban.appeal) throw Refusal(Code::kNoAppeal);
  if (ban.appeal_denied) return false;
  sanctions::answer_appeal(context, tx, id, sanctions::Ruling::kDenied, checked_answer(answer));
  tx.log(staff, Act::kDenyAppeal, {ban.offence.board, ban.offence.post});
  tx.commit();
  return true;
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

std::string checked_reason(std::string_view reason, Need need) {
  return checked_line(reason, Field::kReason, 500, need);
}

sanctions::Terms warning_terms(const Context& context, std::string_view reason) {
  return {sanctions::Kind::kWarning, false, checked_reason(reason, Need::kRequired),
          context.clock.now() + kWarningDays};
}

sanctions::Terms ban_terms(const Context& context, const Staff& staff, const BanRequest& request) {
  access::require_reach(staff, request.site_wide);
  sanctions::Terms terms{sanctions::Kind::kBan, request.site_wide,
                         checked_reason(request.reason, Need::kRequired)};
  if (request.days) {
    require_range(*request.days, Field::kDays, 1, kMostDays);
    terms.ends = context.clock.now() + Days(*request.days);
  }
  return terms;
}

// It reaches further, or as far and for more days.
bool is_sterner(const BanRequest& request, const sanctions::Sanction& ban) {
  if (request.site_wide != ban.site_wide) return request.site_wide;
  return ban.days && (!request.days || *request.days > *ban.days);
}

bool ban(Transaction& tx, const Staff& staff, AccountId author, const sanctions::Offence& offence,
         const BanRequest& request) {
  const sanctions::Terms terms = ban_terms(tx.context, staff, request);
  const auto replaced =
      offence.post ? sanctions::sternest_ban_for(tx, *offence.post, tx.now()) : std::nullopt;
  if (replaced && !is_sterner(request, *replaced)) return false;
  if (replaced) {
    access::require_reviewer(tx.context, tx, staff, *replaced);
    sanctions::change_terms(tx, replaced->id, terms, tx.now());
  } else {
    sanctions::add(tx.context, tx, author, offence, terms);
  }
  accounts::revoke_invites_of(tx.context, tx, author);
  sign_out_if_locked_out(tx, author);
  tx.log(staff, terms.site_wide ? Act::kBanEverywhere : Act::kBan, {offence.board, offence.post});
  return true;
}

void sign_out_if_locked_out(Transaction& tx, AccountId account) {
  if (!access::is_locked_out(tx.context, tx, accounts::load(tx.context, tx, account))) return;
  accounts::revoke_all_tokens(tx.context, tx, account);
  tx.hide_row_after_commit(account);
}

}  // namespace breakroom::actions
