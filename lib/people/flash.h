// Texts that are saved for half an hour, each under a secret that is not stored. Without that
// secret not even the site's keys find or open one.
#pragma once

#include "lib/people/accounts/ids.h"
#include "lib/store/transaction.h"

namespace breakroom::flash {

struct Entry {
  std::string text;
  std::optional<AccountId> owner;  // Whose sign-out or erasure takes it along.
};

struct Record {
  std::optional<std::string> text;  // Gone before the record, which lasts a day.
};

void save(WriteTx& tx, const Secret& secret, const Entry& entry);
std::optional<Record> find(ReadTx& tx, const Secret& secret);

void erase_texts_of(WriteTx& tx, AccountId owner);
void expire(WriteTx& tx, Time now);

}  // namespace breakroom::flash
