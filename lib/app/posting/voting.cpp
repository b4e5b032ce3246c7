#include "lib/app/posting/voting.h"

#include "lib/forum/polls/amount.h"
#include "lib/forum/polls/votes.h"
#include "lib/forum/posts/posts.h"
#include "lib/moderation/access/place.h"
#include "lib/moderation/access/writing.h"
#include "lib/people/accounts/mailboxes.h"
#include "lib/people/accounts/tenure.h"
#include "lib/prose/fields.h"
#include "lib/store/rate_limits.h"
#include "lib/store/transaction.h"

namespace breakroom::actions {
namespace {

constexpr int kAgreementsPerHour = 300;

int checked_choice(const std::string& typed, Field field, int count) {
  if (typed.empty()) throw missing(field);
  return checked_number(typed, field, 1, count);
}

// Refuses a member who has no voice there. `too_new` is the refusal for an invited newcomer.
polls::Voter admit_voter(ReadTx& tx, const Member& member, const Board& board,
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

void vote(const Context& context, const Member& member, const PostRef& thread,
          const VoteRequest& request) {
  WriteTx tx(context);
  const HeldPlace place(tx, member.as_reader(), thread);
  access::require_participant(tx, member, place.board);
  const auto poll = polls::lock(tx, place.post.thread);
  const auto status = posts::find_status(tx, place.post.thread);
  if (!poll || !status) throw not_found();
  const bool is_newcomer = poll->serial <= accounts::tenure_of(tx, member.id()).last_older_poll;
  const auto voter = [&] {
    return admit_voter(tx, member, place.board, status, is_newcomer, Code::kNewerThanPoll);
  };
  if (poll->asks_number) {
    const int groups = poll->option_count - 1;
    const polls::Answer answer{
        groups > 0 ? checked_choice(request.group, Field::kGroup, groups) : 0,
        polls::checked_amount(request.number)};
    polls::add_answer(tx, *poll, voter(), answer);
  } else {
    const int option = checked_choice(request.option, Field::kOption, poll->option_count);
    polls::add_vote(tx, *poll, voter(), option);
  }
  tx.commit();
}

bool has_voted(ReadTx& tx, const Reader& reader, const PostRef& thread) {
  const ThreadId id = access::readable_place(tx, reader, thread).post.thread;
  return polls::has_voted(tx, id, reader.account) && posts::find_status(tx, id);
}

Agreed agree(const Context& context, const Member& member, const PostRef& ref) {
  WriteTx tx(context);
  const HeldPlace place(tx, member.as_reader(), ref);
  access::require_participant(tx, member, place.board);
  rate_limits::consume(tx, {Code::kTooManyAgreements, kAgreementsPerHour, Hours(1)},
                       member.id().str());
  const auto serial = posts::hold_shown(tx, place.post);
  const auto status = posts::find_status(tx, place.post.thread);
  if (!serial || !status) throw Refusal(Code::kNoSuchPost);
  const bool is_newcomer = *serial <= accounts::tenure_of(tx, member.id()).last_post_before_voice;
  const polls::Voter voter =
      admit_voter(tx, member, place.board, status, is_newcomer, Code::kNewerThanPost);
  const int count = polls::add_agreement(tx, place.post, *serial, voter);
  tx.commit();
  return {place.ref(), count};
}

}  // namespace breakroom::actions
