#include "lib/moderation/access/writing.h"

#include "lib/base/refusal/refusal.h"

namespace breakroom::access {

sanctions::Status require_participant(ReadTx& tx, const Member& member, const Board& board) {
  require_reader(member.as_reader(), board);
  const auto status = sanctions::status_of(tx, member, board.id);
  if (status.banned) throw Refusal(Code::kBannedHere);
  return status;
}

void require_staff_of(ReadTx& tx, const Member& member, const Board& board) {
  if (!moderates(require_staff(tx, member), board)) throw Refusal(Code::kStaffOnly);
}

void require_writable(const Board& board, bool by_staff) {
  if (board.restrictions.read_only && !by_staff) throw Refusal(Code::kBoardReadOnly);
}

const posts::ThreadStatus& require_unlocked(const std::optional<posts::ThreadStatus>& thread,
                                            bool by_staff) {
  if (!thread) throw Refusal(Code::kThreadGone);
  if (thread->archived) throw Refusal(Code::kThreadArchived);
  if (thread->locked && !by_staff) throw Refusal(Code::kThreadLocked);
  return *thread;
}

void require_room(const Board& board, const std::optional<posts::ThreadStatus>& thread,
                  bool by_staff) {
  if (require_unlocked(thread, by_staff).post_count >= board.settings.post_limit)
    throw Refusal(Code::kThreadFull, {{"limit", board.settings.post_limit}});
}

const std::string& company_of(const Member& member) {
  if (!member.account.workplace) throw Refusal(Code::kNoCompany);
  return member.account.workplace->company;
}

bool has_badge(ReadTx& tx, const Member& member) {
  const auto& workplace = member.account.workplace;
  const std::int64_t least = tx.config.accounts.badge_members;
  return workplace && accounts::count_proven_colleagues(tx, workplace->domain, least) >= least;
}

void require_badge(ReadTx& tx, const Member& member, const std::string& badge) {
  if (company_of(member) != badge) throw Refusal(Code::kBadgeChanged);
  if (!has_badge(tx, member))
    throw Refusal(Code::kCompanyTooSmall, {{"limit", tx.config.accounts.badge_members}});
}

bool is_counted(const Member& member) {
  return !member.account.was_recovered;
}

bool may_answer_with_number(const Member& member) {
  return !member.standing.is_members_guest || member.account.mailbox;
}

bool must_hold_posts(ReadTx& tx, const Member& member, const Board& board) {
  const accounts::Standing& standing = member.standing;
  if (standing.held_until &&
      (member.account.was_recovered || *standing.held_until >= tx.clock.today()))
    return true;
  return standing.probation_end(tx) && sanctions::is_ban_in_force(tx, board.id);
}

bool has_waited(const Context& context, const Member& member, Days days) {
  return !context.config.limits.enabled || member.standing.is_first_on_mailbox() ||
         member.account.created_on + days <= context.clock.today();
}

}  // namespace breakroom::access
