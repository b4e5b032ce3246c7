#include "lib/forum/polls/votes.h"

#include "lib/base/refusal/refusal.h"
#include "lib/forum/polls/agreements.h"
#include "lib/store/crypto/random.h"
#include "lib/store/links.h"

namespace breakroom::polls {
namespace {

// Where the votes on one kind of thing are marked. Polls and posts count their serials apart.
struct Register {
  const char* table;
  const char* account_purpose;
  const char* mailbox_purpose;
  links::Kind waiting;
};

constexpr Register kOfPolls{"voters", "voter", "voting mailbox", links::Kind::kWaitingVotes};
constexpr Register kOfPosts{"agreement_marks", "agreeing account", "agreeing mailbox",
                            links::Kind::kWaitingAgreements};

std::string mark_of(const Context& context, const char* purpose, std::int64_t serial,
                    const std::string& voter) {
  return context.keys.hash(purpose, std::to_string(serial) + " " + voter);
}

enum class Voice { kCounts, kMailboxHasVoted, kAccountHasVoted };

// The votes on one poll or post.
struct Ballot {
  // Returns false if the mark was there already.
  bool add_mark(const std::string& mark) const {
    return tx.any(std::string("INSERT INTO ") + kind.table +
                      " VALUES ($1, $2) ON CONFLICT DO NOTHING RETURNING 1",
                  {serial, mark});
  }

  Voice mark(const Voter& voter) const {
    if (!add_mark(mark_of(tx, kind.account_purpose, serial, voter.account.str())))
      return Voice::kAccountHasVoted;
    return !voter.address_hash ||
                   add_mark(mark_of(tx, kind.mailbox_purpose, serial, *voter.address_hash))
               ? Voice::kCounts
               : Voice::kMailboxHasVoted;
  }

  // Returns the votes that join the totals now, with a letter for each one's option.
  // The link's note is the batch's size as a digit, then those letters, sorted. For a vote that
  // does not count the same statements run, and change nothing.
  std::string cast(const Voter& voter, Voice voice, int option) const {
    std::string vote(voice == Voice::kCounts ? 1 : 0, static_cast<char>('a' + option - 1));
    if (!voter.is_newcomer) return vote;
    const auto link = links::find(tx, kind.waiting, std::to_string(serial));
    std::string batch =
        link && !link->note.empty() ? link->note : std::to_string(3 + crypto::random_below(5));
    batch += vote;
    std::ranges::sort(batch);
    const bool is_full = std::ssize(batch) > batch.front() - '0';
    links::add(tx, {kind.waiting, serial}, {{std::to_string(serial), is_full ? "" : batch}});
    return is_full ? batch.substr(1) : "";
  }

  WriteTx& tx;
  const Register& kind;
  std::int64_t serial;
};

Voice mark_first_vote(const Ballot& ballot, const Voter& voter) {
  const Voice voice = ballot.mark(voter);
  if (voice == Voice::kAccountHasVoted) throw Refusal(Code::kAlreadyVoted);
  return voice;
}

}  // namespace

void add_vote(WriteTx& tx, const Poll& poll, const Voter& voter, int option) {
  const Ballot ballot{tx, kOfPolls, poll.serial};
  for (const char vote : ballot.cast(voter, mark_first_vote(ballot, voter), option)) {
    tx.exec("UPDATE polls SET votes[$2] = votes[$2] + 1 WHERE serial = $1",
            {poll.serial, vote - 'a' + 1});
  }
}

void add_answer(WriteTx& tx, const Poll& poll, const Voter& voter, const Answer& answer) {
  const Voice voice = mark_first_vote({tx, kOfPolls, poll.serial}, voter);
  count_answer(tx, poll, voice == Voice::kCounts ? std::optional(answer) : std::nullopt);
}

int add_agreement(WriteTx& tx, const PostId& post, std::int64_t serial, const Voter& voter) {
  const int before = lock_agreements(tx, post, serial);
  const Ballot ballot{tx, kOfPosts, serial};
  const Voice voice = ballot.mark(voter);
  if (voice == Voice::kAccountHasVoted) return before;
  const auto added = static_cast<int>(ballot.cast(voter, voice, 1).size());
  if (added > 0) raise_agreements(tx, serial, added);
  return before + added;
}

bool has_voted(ReadTx& tx, ThreadId thread, AccountId account) {
  const auto poll = tx.find("SELECT serial FROM polls WHERE thread_id = $1", {thread});
  if (!poll) return false;
  const std::int64_t serial = poll->bigint("serial");
  return tx.any("SELECT FROM voters WHERE poll_serial = $1 AND voter_hash = $2",
                {serial, mark_of(tx, kOfPolls.account_purpose, serial, account.str())});
}

}  // namespace breakroom::polls
