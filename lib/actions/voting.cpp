#include "lib/actions/voting.h"

#include "lib/access/writing.h"
#include "lib/accounts/mailboxes.h"
#include "lib/accounts/tenure.h"
#include "lib/actions/transaction.h"
#include "lib/fields/fields.h"
#include "lib/polls/votes.h"

namespace breakroom::actions {

void vote(const Context& context, const Member& member, const Board& board, ThreadId thread,
          std::string_view option) {
  Transaction tx(context);
  access::require_participant(context, tx, member, board);
  const auto poll = polls::lock(tx, {board.id, thread});
  const auto status = posts::find_status(tx, {board.id, thread});
  if (!poll || !status) throw not_found();
  if (option.empty()) throw missing(Field::kOption);
  const int choice = checked_number(option, Field::kOption, 1, poll->option_count);
  access::require_writable(board, false);
  access::require_unlocked(status, false);
  access::require_counted(member);
  const auto& mailbox = member.account.mailbox;
  const polls::Voter voter{
      member.id(), mailbox ? std::optional(accounts::address_hash_of(tx, *mailbox)) : std::nullopt,
      poll->serial <= accounts::tenure_of(context, tx, member.id()).last_older_poll};
  if (voter.is_newcomer && !mailbox) throw Refusal(Code::kNewerThanPoll);
  polls::add_vote(context, tx, *poll, voter, choice);
  tx.commit();
}

}  // namespace breakroom::actions
