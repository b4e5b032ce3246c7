#include "migrations/author_keys.h"

#include "lib/app/admin/keys.h"
#include "lib/store/disclosure_keys.h"

namespace breakroom::migrations {

const std::vector<OldLink>& OldSite::links_of(const std::string& kind) const {
  static const std::vector<OldLink> none;
  const auto found = links.find(kind);
  return found == links.end() ? none : found->second;
}

void give_author_keys(WriteTx& tx, const std::optional<std::string>& inherited_disclosure_key) {
  actions::require_fitting_keys(tx.keys, tx);
  OldSite site;
  for (OldLink& link : read_old_links(tx)) site.links[link.kind].push_back(std::move(link));
  for (const db::Row& row : tx.exec("SELECT id FROM accounts"))
    site.keys.emplace(row.bigint("id"), crypto::AuthorKey::generate());
  disclosure_keys::provide(tx, inherited_disclosure_key);
  site.disclosure_key = disclosure_keys::newest(tx);

  convert_accounts(tx, site);
  convert_sanctions_and_reports(tx, site);
  convert_posts(tx, site);
  convert_votes(tx, site);
  convert_retention(tx, site);

  // A ban changed its account's invites, in the transaction that wrote the ban.
  tx.script("UPDATE invites SET id = id; UPDATE mailboxes SET id = id");
  if (!site.keys.empty() || !site.links.empty())
    tx.script("ANALYZE authorships, sanctions; UPDATE site SET old_log_end = pg_current_wal_lsn()");
}

}  // namespace breakroom::migrations
