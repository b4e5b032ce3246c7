#include "lib/forum/polls/votes.h"

#include "lib/base/refusal/refusal.h"

namespace breakroom::polls {
namespace {

void mark_first_vote(WriteTx& tx, const Poll& poll, const crypto::AuthorKey& voter) {
  if (!tx.any("INSERT INTO voters VALUES ($1, $2) ON CONFLICT DO NOTHING RETURNING 1",
              {poll.serial, vote_mark(voter, poll.serial)})) {
    throw Refusal(Code::kAlreadyVoted);
  }
}

}  // namespace

std::string vote_mark(const crypto::AuthorKey& voter, std::int64_t poll_serial) {
  return voter.hash("vote", std::to_string(poll_serial));
}

void add_vote(WriteTx& tx, const Poll& poll, const crypto::AuthorKey& voter, int option) {
  mark_first_vote(tx, poll, voter);
  tx.exec("UPDATE polls SET votes[$2] = votes[$2] + 1 WHERE serial = $1", {poll.serial, option});
}

void add_answer(WriteTx& tx, const Poll& poll, const crypto::AuthorKey& voter,
                const Answer& answer) {
  mark_first_vote(tx, poll, voter);
  count_answer(tx, poll, answer);
}

bool has_voted(ReadTx& tx, ThreadId thread, const crypto::AuthorKey& voter) {
  const auto poll = tx.find("SELECT serial FROM polls WHERE thread_id = $1", {thread});
  if (!poll) return false;
  const std::int64_t serial = poll->bigint("serial");
  return tx.any("SELECT FROM voters WHERE poll_serial = $1 AND voter_hash = $2",
                {serial, vote_mark(voter, serial)});
}

}  // namespace breakroom::polls
