// The ways in. Signing up and resetting a password are one flow, which gives an empty account: the
// employer can read the mailbox. Whatever takes a password is slow.
#pragma once

#include "lib/base/phrases/phrases.h"
#include "lib/moderation/access/reading.h"
#include "lib/people/accounts/credentials.h"

namespace breakroom::actions {

struct NewAccount {
  accounts::Credentials credentials;
  Secret token;
};

struct ProofRequest {
  Email email;
  Secret code;
  Secret password;  // A new account's, or the member's own.
  std::string ip_address;
};

// Refuses a domain that is not listed. The IP address only picks a share of the domain's allowance.
void send_code(const Context& context, const Email& email, const std::string& ip_address,
               const Phrases& phrases);

// Makes a new, empty account on the mailbox, and closes the one that was there.
NewAccount sign_up(const Context& context, const ProofRequest& request);

struct Verified {
  Secret token;
  bool has_new_login = false;
};

// Renews the member's proof. The address becomes their login, and any other account there closes.
// Revokes every token, since they carry the old proof, and returns a new one.
Verified prove_mailbox(const Context& context, const Member& member, const ProofRequest& request);

// Spends one use of the invite on a new account with a generated login.
NewAccount join_by_invite(const Context& context, const Secret& invite, const Secret& password,
                          const accounts::LoginOffer& offer = {});

// Spends one use of a company's invite on an account that has no proof. Revokes every token, and
// returns a new one.
Secret enter_company_invite(const Context& context, const Member& member, const Secret& invite,
                            const Secret& password);

// Counts a visitor's wish for a domain that is not listed.
void request_domain(const Context& context, const Domain& domain);

}  // namespace breakroom::actions
