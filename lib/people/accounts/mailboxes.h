// Proven addresses. Each is stored sealed, and found by its keyed hash.
#pragma once

#include "lib/people/accounts/ids.h"
#include "lib/people/mail/address.h"
#include "lib/store/sealed.h"

namespace breakroom::accounts {

struct Mailbox {
  MailboxId id;
  std::string address_hash;
  bool is_barred = false;
};

std::string address_hash(const Context& context, const Email& email);

// Locks the mailbox's row.
Mailbox store_mailbox(WriteTx& tx, const Email& email);

std::optional<Secret> open_address(ReadTx& tx, MailboxId id);

// Counts one more account that takes the mailbox, and returns how many have. A mailbox stays known
// for a year after its last account. One from before the site counted starts at none.
std::int64_t count_taker(WriteTx& tx, MailboxId id);

// Without a `last_day`, it lifts the bar.
void bar_mailbox(WriteTx& tx, MailboxId id, std::optional<Date> last_day);

// Notes that an account has left the mailbox. If it was the last, the address is erased once the
// law no longer asks for it, and no sooner than `kept_for`.
void release_mailbox(WriteTx& tx, MailboxId id, Days kept_for = Days(0));

// Erases the addresses whose time is up, and then the hashes that are no longer needed. `only`
// picks one mailbox.
void expire_mailboxes(WriteTx& tx, std::optional<MailboxId> only = {});

inline constexpr sealed::Table kSealedAddresses{"mailboxes", "address"};

}  // namespace breakroom::accounts
