// Texts that are saved for half an hour, each under a secret that is not stored. Without that
// secret not even the site's keys find or open one, or tell whose it is.
#pragma once

#include "lib/people/accounts/ids.h"
#include "lib/store/transaction.h"

namespace breakroom::flash {

// A text opens only while its owner is signed in as they were when it was saved. That is checked at
// reading: rows that a sign-out erased together would tie a sign-up's answer to a vote's.
struct Owner {
  AccountId account;
  TokenId token{0};  // An account that has just been made or recovered may have none.
};

struct Entry {
  std::string text;
  std::optional<Owner> owner;
};

struct Record {
  std::optional<std::string> text;  // Gone before the record, which lasts a day.
};

void save(WriteTx& tx, const Secret& secret, const Entry& entry);
std::optional<Record> find(ReadTx& tx, const Secret& secret);

void expire(WriteTx& tx, Time now);

}  // namespace breakroom::flash
