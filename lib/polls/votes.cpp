#include "lib/polls/votes.h"

#include "lib/crypto/random.h"
#include "lib/links/links.h"
#include "lib/refusal/refusal.h"

namespace breakroom::polls {
namespace {

std::string account_mark(const Context& context, std::int64_t poll, AccountId account) {
  return context.keys.hash("voter", std::to_string(poll) + " " + account.str());
}

std::string mailbox_mark(const Context& context, std::int64_t poll,
                         const std::string& address_hash) {
  return context.keys.hash("voting mailbox", std::to_string(poll) + " " + address_hash);
}

// False if it was there.
bool add_mark(db::Tx& tx, std::int64_t poll, const std::string& mark) {
  return tx.any("INSERT INTO voters VALUES ($1, $2) ON CONFLICT DO NOTHING RETURNING 1",
                {poll, mark});
}

void raise_total(db::Tx& tx, std::int64_t poll, int option) {
  tx.exec("UPDATE polls SET votes[$2] = votes[$2] + 1 WHERE serial = $1", {poll, option});
}

// The link's note is the batch's size as a digit, then a letter for each vote, sorted. Without an
// `option` the same statements run, and change nothing.
void add_to_batch(const Context& context, db::Tx& tx, std::int64_t poll,
                  std::optional<int> option) {
  const links::List list(links::Kind::kWaitingVotes, poll);
  const auto link = links::find(context, tx, list.kind, std::to_string(poll));
  std::string batch =
      link && !link->note.empty() ? link->note : std::to_string(3 + crypto::random_below(5));
  if (option) batch += static_cast<char>('a' + *option - 1);
  std::ranges::sort(batch);
  if (std::ssize(batch) > batch.front() - '0') {
    for (const char vote : batch.substr(1)) raise_total(tx, poll, vote - 'a' + 1);
    batch.clear();
  }
  links::add(context, tx, list, {{std::to_string(poll), batch}});
}

}  // namespace

void add_vote(const Context& context, db::Tx& tx, const Poll& poll, const Voter& voter,
              int option) {
  if (!add_mark(tx, poll.serial, account_mark(context, poll.serial, voter.account)))
    throw Refusal(Code::kAlreadyVoted);
  const bool counts =
      !voter.address_hash ||
      add_mark(tx, poll.serial, mailbox_mark(context, poll.serial, *voter.address_hash));
  if (voter.is_newcomer) {
    add_to_batch(context, tx, poll.serial, counts ? std::optional(option) : std::nullopt);
  } else if (counts) {
    raise_total(tx, poll.serial, option);
  }
}

void mark_mailboxes_of_voters(const Context& context, db::Tx& tx, std::int64_t poll,
                              const std::vector<Voter>& members) {
  const auto stored = db::column<std::string>(
      tx.exec("SELECT voter_hash FROM voters WHERE poll_serial = $1", {poll}), "voter_hash");
  const std::set<std::string> marks(stored.begin(), stored.end());
  for (const Voter& member : members) {
    if (marks.contains(account_mark(context, poll, member.account)))
      add_mark(tx, poll, mailbox_mark(context, poll, member.address_hash.value()));
  }
}

}  // namespace breakroom::polls
