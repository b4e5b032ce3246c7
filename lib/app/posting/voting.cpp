#include "lib/app/posting/voting.h"

#include "lib/forum/polls/agreements.h"
#include "lib/forum/polls/amount.h"
#include "lib/forum/polls/votes.h"
#include "lib/forum/posts/posts.h"
#include "lib/moderation/access/place.h"
#include "lib/moderation/access/writing.h"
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

// Refuses a member who has no voice on the post with that serial, with `too_new` if it began later.
void require_voice(const Member& member, const Board& board, const posts::ThreadStatus& thread,
                   std::int64_t serial, Code too_new) {
  access::require_writable(board, false);
  access::require_unlocked(thread, false);
  if (!access::is_counted(member)) throw Refusal(Code::kRecoveredAccount);
  if (serial <= member.standing.voice_after) throw Refusal(too_new);
}

// Counts the tap, and holds the post. Returns its serial, and its thread's status.
std::pair<std::int64_t, posts::ThreadStatus> begin_agreement(WriteTx& tx, const Member& member,
                                                             const HeldPlace& place) {
  rate_limits::consume(tx, {Code::kTooManyAgreements, kAgreementsPerHour, Hours(1)},
                       member.key.hash("agreeing"));
  const auto serial = posts::hold_shown(tx, place.post);
  const auto status = posts::find_status(tx, place.post.thread);
  if (!serial || !status) throw Refusal(Code::kNoSuchPost);
  return {*serial, *status};
}

}  // namespace

std::string spell(const polls::Answer& answer) {
  return std::to_string(answer.group) + " " + std::to_string(answer.amount);
}

std::optional<polls::Answer> vote(const Context& context, const Member& member,
                                  const PostRef& thread, const VoteRequest& request) {
  WriteTx tx(context);
  const HeldPlace place(tx, member.as_reader(), thread);
  access::require_participant(tx, member, place.board);
  const auto poll = polls::lock(tx, place.post.thread);
  const auto status = posts::find_status(tx, place.post.thread);
  if (!poll || !status) throw not_found();
  require_voice(member, place.board, *status, posts::serial_of(tx, place.post.opening_post()),
                Code::kNewerThanPoll);
  if (poll->asks_number) {
    if (!access::may_answer_with_number(member)) throw Refusal(Code::kInvitedByMember);
    const int groups = poll->option_count - 1;
    const polls::Answer answer{
        groups > 0 ? checked_choice(request.group, Field::kGroup, groups) : 0,
        polls::checked_amount(request.number)};
    if (request.confirmed && request.confirmed != spell(answer)) {
      if (polls::has_voted(tx, place.post.thread, member.key)) throw Refusal(Code::kAlreadyVoted);
      return answer;
    }
    polls::add_answer(tx, *poll, member.key, answer);
  } else {
    const int option = checked_choice(request.option, Field::kOption, poll->option_count);
    polls::add_vote(tx, *poll, member.key, option);
  }
  tx.commit();
  return std::nullopt;
}

bool has_voted(ReadTx& tx, const Reader& reader, const crypto::AuthorKey& key,
               const PostRef& thread) {
  const ThreadId id = access::readable_place(tx, reader, thread).post.thread;
  return polls::has_voted(tx, id, key) && posts::find_status(tx, id);
}

Agreed agree(const Context& context, const Member& member, const PostRef& ref,
             std::optional<int> version) {
  WriteTx tx(context);
  const HeldPlace place(tx, member.as_reader(), ref);
  access::require_participant(tx, member, place.board);
  const auto [serial, status] = begin_agreement(tx, member, place);
  require_voice(member, place.board, status, serial, Code::kNewerThanPost);
  polls::LockedAgreements agreements(tx, place.post);
  if (version && version != agreements.version) throw Refusal(Code::kPostEdited);
  agreements.add(member.key);
  tx.commit();
  return {place.ref(), agreements.count};
}

Agreed take_back_agreement(const Context& context, const Member& member, const PostRef& ref) {
  WriteTx tx(context);
  const HeldPlace place(tx, member.as_reader(), ref);
  begin_agreement(tx, member, place);
  polls::LockedAgreements agreements(tx, place.post);
  agreements.take_back(member.key);
  tx.commit();
  return {place.ref(), agreements.count};
}

}  // namespace breakroom::actions
