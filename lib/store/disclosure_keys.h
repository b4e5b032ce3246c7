// The table `disclosure_keys`, which has the public halves. The newest seals all new boxes.
#pragma once

#include "lib/store/crypto/disclosure_key.h"
#include "lib/store/transaction.h"

namespace breakroom::disclosure_keys {

// Throws if the site's keys do not vouch for it: whoever can write only to the database must not be
// able to have boxes sealed to a key of their own.
std::string newest(ReadTx& tx);

bool are_vouched_for(ReadTx& tx, const crypto::Keys& keys);
bool is_known(ReadTx& tx, const std::string& public_key);
void add(WriteTx& tx, const std::string& public_key);

// Where the secret half of a site's first key waits until the operator has taken it off the host.
files::Path waiting_file(const Config& config);

// Gives a site its first key, if it has none: `inherited`, or else that in the waiting file, which
// is made if need be.
void provide(WriteTx& tx, const std::optional<std::string>& inherited = {});

}  // namespace breakroom::disclosure_keys
