// Whatever ties a thing to an account or a mailbox. Without the keys, all links look alike: a row
// has three keyed hashes and a sealed text of one size, and no two rows share any of them.
// docs/architecture.md says how one is found.
#pragma once

#include <functional>

#include "lib/store/faults.h"
#include "lib/store/sealed.h"

namespace breakroom::links {

// Each is stored by its name. The folder that uses a kind says what its subject and note are.
BREAKROOM_NAMED_ENUM(Kind,
                     // An account's:
                     kAuthorship, kPending, kSanction, kHold, kMute, kReport, kInvite, kTenure,
                     kAnswer,
                     // A mailbox's:
                     kMailboxBan, kKeptAuthorship, kKeptPending,
                     // A poll's, a post's, and the site's:
                     kWaitingVotes, kWaitingAgreements, kErasure, kWithdrawal)

inline bool is_owned_by_account(Kind kind) {
  return kind < Kind::kMailboxBan;
}

// One owner's links of one kind.
struct List {
  List(Kind of_kind, std::int64_t of_owner) : kind(of_kind), owner(of_owner) {}
  template <class Tag>
  List(Kind of_kind, db::Id<Tag, std::int64_t> of_owner) : List(of_kind, of_owner.value()) {}

  Kind kind;
  std::int64_t owner;

  friend auto operator<=>(const List&, const List&) = default;  // NOLINT(*-use-nullptr)
};

// The subject and the note are one line each, and have 60 bytes between them.
struct Entry {
  std::string subject;  // What is linked. It has one link of a kind.
  std::string note;
  std::optional<Time> until;  // When the sweep erases it.
};

struct Link : Entry {
  std::int64_t id;
  List list;
};

// Each replaces any link of that kind that its subject had. The list stays locked until the
// transaction ends.
void add(WriteTx& tx, const List& list, const std::vector<Entry>& entries);
// Adds one link as above, which `alias` finds too, until a later link takes that alias.
void add(WriteTx& tx, const List& list, const Entry& entry,
         const std::optional<std::string>& alias);

// Stores a changed note.
void update(WriteTx& tx, const Link& link);

// A link can outlast its subject, and its `until`, by the time between two sweeps.
std::optional<Link> find(ReadTx& tx, Kind kind, const std::string& subject);
std::vector<Link> find_all(ReadTx& tx, Kind kind, const std::vector<std::string>& subjects);
std::optional<Link> find_by_alias(ReadTx& tx, const std::string& alias);

// Returns the links in no order. If the lists are empty, as most are, it takes one statement.
std::vector<Link> read(ReadTx& tx, const std::vector<List>& lists);
// Reads a queue's list in transactions of its own, and passes over links that do not open.
std::vector<Link> read_sound(const Context& context, const List& list, faults::Run& run);
// Gives the callback the links, newest first and in growing batches, until it returns false.
void walk(ReadTx& tx, const List& list, const std::function<bool(const std::vector<Link>&)>& visit);
// Returns true if one of the lists has had a link since it was last cleared or swept empty.
bool was_used(ReadTx& tx, const std::vector<List>& lists);

std::vector<std::string> subjects_of(const std::vector<Link>& links);

void erase(WriteTx& tx, const std::vector<Link>& links);
// Leaves no trace of the list. Returns what it had.
std::vector<Link> clear(WriteTx& tx, const List& list);

// Clears each of an account's lists.
void clear_account(WriteTx& tx, std::int64_t account);

// Opens every link, and erases those whose time is up and those that `choose_stale` returns. That
// gets some links of one kind at a time. Each batch commits by itself, without its bad links.
void sweep(const Context& context, faults::Run& run,
           const std::function<std::vector<Link>(ReadTx&, Kind, std::vector<Link>)>& choose_stale);

extern const sealed::Table kSealedLinks;

}  // namespace breakroom::links
