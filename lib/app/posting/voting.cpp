#include "lib/app/posting/voting.h"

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

}  // namespace

void vote(const Context& context, const Member& member, const PostRef& thread,
          const VoteRequest& request) {
  WriteTx tx(context);
  const HeldPlace place(tx, member.as_reader(), thread);
  access::require_participant(tx, member, place.board);
  const auto poll = polls::lock(tx, place.post.thread);
  const auto status = posts::find_status(tx, place.post.thread);
  if (!poll || !status) throw not_found();
  require_voice(member, place.board, *status, posts::serial_of(tx, place.post.opening_post()),
                Code::kNewerThanPoll);
  if (poll->asks_number) {
    const int groups = poll->option_count - 1;
    const polls::Answer answer{
        groups > 0 ? checked_choice(request.group, Field::kGroup, groups) : 0,
        polls::checked_amount(request.number)};
    polls::add_answer(tx, *poll, member.key, answer);
  } else {
    const int option = checked_choice(request.option, Field::kOption, poll->option_count);
    polls::add_vote(tx, *poll, member.key, option);
  }
  tx.commit();
}

bool has_voted(ReadTx& tx, const Reader& reader, const crypto::AuthorKey& key,
               const PostRef& thread) {
  const ThreadId id = access::readable_place(tx, reader, thread).post.thread;
  return polls::has_voted(tx, id, key) && posts::find_status(tx, id);
}

std::vector<Voice> read_voices(ReadTx& tx, const Member& member,
                               const std::vector<ThreadAddress>& threads) {
  if (threads.empty()) return {};
  std::vector<BoardId> boards;
  std::vector<ThreadNumber> numbers;
  for (const ThreadAddress& thread : threads) {
    boards.push_back(thread.board_id);
    numbers.push_back(thread.thread);
  }
  const db::Rows rows = tx.exec(
      R"(SELECT place, t.id, EXISTS (SELECT FROM polls WHERE thread_id = t.id) AS has_poll,
           CASE WHEN $3::bigint > 0
                 AND (SELECT serial FROM posts WHERE (thread_id, number) = (t.id, 1)) <= $3 THEN
             (SELECT number FROM posts WHERE thread_id = t.id AND serial <= $3 AND post_shows(hidden)
              ORDER BY number DESC LIMIT 1) END AS starts_after
         FROM unnest($1::int[], $2::int[]) WITH ORDINALITY a (board_id, number, place),
         LATERAL (SELECT id FROM readable_threads
                  WHERE (board_id, number) = (a.board_id, a.number) LIMIT 1) t)",
      {boards, numbers, member.standing.voice_after});
  return db::map(rows, [&](const db::Row& row) {
    return Voice{
        threads.at(row.bigint("place") - 1),
        row.boolean("has_poll") && polls::has_voted(tx, row.get<ThreadId>("id"), member.key),
        row.maybe<PostNumber>("starts_after")};
  });
}

Agreed agree(const Context& context, const Member& member, const PostRef& ref) {
  WriteTx tx(context);
  const HeldPlace place(tx, member.as_reader(), ref);
  access::require_participant(tx, member, place.board);
  rate_limits::consume(tx, {Code::kTooManyAgreements, kAgreementsPerHour, Hours(1)},
                       member.key.hash("agreeing"));
  const auto serial = posts::hold_shown(tx, place.post);
  const auto status = posts::find_status(tx, place.post.thread);
  if (!serial || !status) throw Refusal(Code::kNoSuchPost);
  require_voice(member, place.board, *status, *serial, Code::kNewerThanPost);
  const int count = polls::add_agreement(tx, place.post, *serial, member.key);
  tx.commit();
  return {place.ref(), count};
}

}  // namespace breakroom::actions
