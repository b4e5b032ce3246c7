// Migration 23's step: gives each account an author key, and turns the old links into rows that
// only that key reads.
#pragma once

#include "lib/people/accounts/ids.h"
#include "lib/store/crypto/author_key.h"
#include "migrations/old_links.h"

namespace breakroom::migrations {

// What its parts share. It is all in memory, and each part stores its rows in an order that says
// nothing of their owners.
struct OldSite {
  const std::vector<OldLink>& links_of(const std::string& kind) const;

  std::map<std::string, std::vector<OldLink>> links;
  std::map<std::int64_t, crypto::AuthorKey> keys;  // Of the accounts that still exist.
  std::string disclosure_key;
};

void give_author_keys(WriteTx& tx, const std::optional<std::string>& inherited_disclosure_key);

void convert_accounts(WriteTx& tx, const OldSite& site);
void convert_sanctions_and_reports(WriteTx& tx, const OldSite& site);
void convert_posts(WriteTx& tx, const OldSite& site);  // After the sanctions.
void convert_votes(WriteTx& tx, const OldSite& site);
void convert_retention(WriteTx& tx, const OldSite& site);

}  // namespace breakroom::migrations
