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

enum class Voice { kCounts, kMailboxHasVoted, kAccountHasVoted };

// The votes on one poll or post.
struct Ballot {
  std::string account_mark(AccountId account) const {
    return context.keys.hash(kind.account_purpose, std::to_string(serial) + " " + account.str());
  }

  std::string mailbox_mark(const std::string& address_hash) const {
    return context.keys.hash(kind.mailbox_purpose, std::to_string(serial) + " " + address_hash);
  }

  // False if it was there.
  bool add_mark(const std::string& mark) const {
    return tx.any(std::string("INSERT INTO ") + kind.table +
                      " VALUES ($1, $2) ON CONFLICT DO NOTHING RETURNING 1",
                  {serial, mark});
  }

  Voice mark(const Voter& voter) const {
    if (!add_mark(account_mark(voter.account))) return Voice::kAccountHasVoted;
    return !voter.address_hash || add_mark(mailbox_mark(*voter.address_hash))
               ? Voice::kCounts
               : Voice::kMailboxHasVoted;
  }

  // Returns the votes that join the totals now, with a letter for each one's option.
  // The link's note is the batch's size as a digit, then those letters, sorted. For a vote that
  // does not count the same statements run, and change nothing.
  std::string cast(const Voter& voter, Voice voice, int option) const {
    std::string vote(voice == Voice::kCounts ? 1 : 0, static_cast<char>('a' + option - 1));
    if (!voter.is_newcomer) return vote;
    const auto link = links::find(context, tx, kind.waiting, std::to_string(serial));
    std::string batch =
        link && !link->note.empty() ? link->note : std::to_string(3 + crypto::random_below(5));
    batch += vote;
    std::ranges::sort(batch);
    const bool is_full = std::ssize(batch) > batch.front() - '0';
    links::add(context, tx, {kind.waiting, serial},
               {{std::to_string(serial), is_full ? "" : batch}});
    return is_full ? batch.substr(1) : "";
  }

  const Context& context;
  db::Tx& tx;
  const Register& kind;
  std::int64_t serial;
};

Voice mark_first_vote(const Ballot& ballot, const Voter& voter) {
  const Voice voice = ballot.mark(voter);
  if (voice == Voice::kAccountHasVoted) throw Refusal(Code::kAlreadyVoted);
  return voice;
}

}  // namespace

void add_vote(const Context& context, db::Tx& tx, const Poll& poll, const Voter& voter,
              int option) {
  const Ballot ballot{context, tx, kOfPolls, poll.serial};
  for (const char vote : ballot.cast(voter, mark_first_vote(ballot, voter), option)) {
    tx.exec("UPDATE polls SET votes[$2] = votes[$2] + 1 WHERE serial = $1",
            {poll.serial, vote - 'a' + 1});
  }
}

void add_answer(const Context& context, db::Tx& tx, const Poll& poll, const Voter& voter,
                const Answer& answer) {
  const Voice voice = mark_first_vote({context, tx, kOfPolls, poll.serial}, voter);
  count_answer(context, tx, poll, voice == Voice::kCounts ? std::optional(answer) : std::nullopt);
}

int add_agreement(const Context& context, db::Tx& tx, const PostId& post, std::int64_t serial,
                  const Voter& voter) {
  const int before = lock_agreements(tx, post, serial);
  const Ballot ballot{context, tx, kOfPosts, serial};
  const Voice voice = ballot.mark(voter);
  if (voice == Voice::kAccountHasVoted) return before;
  const auto added = static_cast<int>(ballot.cast(voter, voice, 1).size());
  if (added > 0) raise_agreements(tx, serial, added);
  return before + added;
}

bool has_voted(const Context& context, db::Tx& tx, const ThreadId& thread, AccountId account) {
  const auto poll = tx.find("SELECT serial FROM polls WHERE board_id = $1 AND thread_id = $2",
                            {thread.board, thread.thread});
  if (!poll) return false;
  const Ballot ballot{context, tx, kOfPolls, poll->bigint("serial")};
  return tx.any("SELECT FROM voters WHERE poll_serial = $1 AND voter_hash = $2",
                {ballot.serial, ballot.account_mark(account)});
}

void mark_mailboxes_of_voters(const Context& context, db::Tx& tx, std::int64_t poll,
                              const std::vector<Voter>& members) {
  const Ballot ballot{context, tx, kOfPolls, poll};
  const auto stored = db::column<std::string>(
      tx.exec("SELECT voter_hash FROM voters WHERE poll_serial = $1", {poll}), "voter_hash");
  const std::set<std::string> marks(stored.begin(), stored.end());
  for (const Voter& member : members) {
    if (marks.contains(ballot.account_mark(member.account)))
      ballot.add_mark(ballot.mailbox_mark(member.address_hash.value()));
  }
}

}  // namespace breakroom::polls
