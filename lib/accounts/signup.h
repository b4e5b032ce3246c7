// Proving a mailbox. Signing up and resetting a password are one flow, which must never tell
// whether the mailbox was used before: the employer can read it.
#pragma once

#include "lib/accounts/credentials.h"
#include "lib/mail/outbox.h"
#include "lib/phrases/phrases.h"

namespace breakroom::accounts {

// Mails a code that lasts 30 minutes, 5 tries and one use. Refuses a domain that is not listed
// itself: a subdomain is a domain of its own.
void send_code(const Site& site, db::Tx& tx, const Email& email, const Phrases& phrases);

// Makes a new, empty account on the mailbox, and closes the one that was there.
Welcome sign_up(const Site& site, const Email& email, const Secret& code, const Secret& password);

// Renews the account's proof. The address becomes its login, and any other account there closes.
// Revokes every token, since they carry the old proof, and returns the account as it then is.
Account prove_again(const Site& site, const Account& account, const Email& email,
                    const Secret& code);

}  // namespace breakroom::accounts
