// Proven addresses. Each is stored sealed, and found by its keyed hash.
#pragma once

#include "lib/people/accounts/ids.h"
#include "lib/people/mail/address.h"
#include "lib/store/sealed.h"

namespace breakroom::accounts {

struct Mailbox {
  MailboxId id;
  std::string address_hash;
};

std::string address_hash(const Context& context, const Email& email);

// Locks the mailbox's row. The same statement runs whether or not it was known.
Mailbox store_mailbox(WriteTx& tx, const Email& email);

std::optional<Secret> open_address(ReadTx& tx, MailboxId id);

std::string address_hash_of(ReadTx& tx, MailboxId id);

// If no account is left on it, starts the time for which the law obliges the operator to retain it.
void release_mailbox(WriteTx& tx, MailboxId id);

// Locks the mailboxes whose time is up, or of which only the hash is left. `only` picks one.
std::vector<MailboxId> lock_released_mailboxes(WriteTx& tx, std::optional<MailboxId> only,
                                               Time now);

// These skip a mailbox that has an account again. `erase_address` leaves the keyed hash.
void erase_address(WriteTx& tx, MailboxId id);
void remove_mailbox(WriteTx& tx, MailboxId id);

inline constexpr sealed::Table kSealedAddresses{"mailboxes", "address"};

}  // namespace breakroom::accounts
