#include "lib/app/posting/voting.h"

#include "lib/app/transaction.h"
#include "lib/forum/polls/amount.h"
#include "lib/forum/polls/votes.h"
#include "lib/forum/posts/posts.h"
#include "lib/moderation/access/writing.h"
#include "lib/people/accounts/mailboxes.h"
#include "lib/people/accounts/tenure.h"
#include "lib/prose/fields.h"
#include "lib/store/rate_limits.h"

namespace breakroom::actions {
namespace {

constexpr int kAgreementsPerHour = 300;

int checked_choice(const std::string& typed, Field field, int count) {
  if (typed.empty()) throw missing(field);
  return checked_number(typed, field, 1, count);
}

// Refuses a member who has no voice there. `too_new` is the refusal for an invited newcomer.
polls::Voter admit_voter(db::Tx& tx, const Member& member, const Board& board,
                         const std::optional<posts::ThreadStatus>& thread, bool is_newcomer,
                         Code too_new) {
  access::require_writable(board, false);
  access::require_unlocked(thread, false);
  access::require_counted(member);
  const auto& mailbox = member.account.mailbox;
  if (is_newcomer && !mailbox) throw Refusal(too_new);
  return {member.id(),
          mailbox ? std::optional(accounts::address_hash_of(tx, *mailbox)) : std::nullopt,
          is_newcomer};
}

}  // namespace

void vote(const Context& context, const Member& member, const Board& board, ThreadNumber thread,
          const VoteRequest& request) {
  Transaction tx(context);
  access::require_participant(context, tx, member, board);
  const auto poll = polls::lock(tx, {board.id, thread});
  const auto status = posts::find_status(tx, {board.id, thread});
  if (!poll || !status) throw not_found();
  const bool is_newcomer =
      poll->serial <= accounts::tenure_of(context, tx, member.id()).last_older_poll;
  const auto voter = [&] {
    return admit_voter(tx, member, board, status, is_newcomer, Code::kNewerThanPoll);
  };
  if (poll->asks_number) {
    const int groups = poll->option_count - 1;
    const polls::Answer answer{
        groups > 0 ? checked_choice(request.group, Field::kGroup, groups) : 0,
        polls::checked_amount(request.number)};
    polls::add_answer(context, tx, *poll, voter(), answer);
  } else {
    const int option = checked_choice(request.option, Field::kOption, poll->option_count);
    polls::add_vote(context, tx, *poll, voter(), option);
  }
  tx.commit();
}

bool has_voted(const Context& context, AccountId account, const ThreadId& thread) {
  db::Tx tx(context.db, db::Tx::Mode::kAutocommit);
  return polls::has_voted(context, tx, thread, account) && posts::find_status(tx, thread);
}

int agree(const Context& context, const Member& member, const Board& board, ThreadNumber thread,
          PostNumber post) {
  const PostId key{board.id, thread, post};
  Transaction tx(context);
  access::require_participant(context, tx, member, board);
  rate_limits::consume(context, tx, {Code::kTooManyAgreements, kAgreementsPerHour, Hours(1)},
                       member.id().str());
  const auto serial = posts::hold_shown(tx, key);
  const auto status = posts::find_status(tx, key.thread_key());
  if (!serial || !status) throw Refusal(Code::kNoSuchPost);
  const bool is_newcomer =
      *serial <= accounts::tenure_of(context, tx, member.id()).last_post_before_voice;
  const polls::Voter voter =
      admit_voter(tx, member, board, status, is_newcomer, Code::kNewerThanPost);
  const int count = polls::add_agreement(context, tx, key, *serial, voter);
  tx.commit();
  return count;
}

}  // namespace breakroom::actions
