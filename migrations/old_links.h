// The table `links` of schemas 9 to 22. Each row tied a thing to its owner, sealed by the key file.
#pragma once

#include "lib/store/transaction.h"

namespace breakroom::migrations {

struct OldLink {
  std::string kind;
  std::int64_t owner = 0;
  std::string subject;
  std::string note;
  std::optional<Time> until;
};

// Migration 9's step: seals what its script has gathered. Only `read_old_links` can find them.
void seal_old_links(WriteTx& tx);

// Reads migration 23's copy, and passes over damaged rows. Throws WrongKeys if a key opens none.
std::vector<OldLink> read_old_links(ReadTx& tx);

}  // namespace breakroom::migrations
