#include "lib/store/crypto/random.h"
#include "migrations/author_keys.h"

namespace breakroom::migrations {
namespace {

// The links of one kind whose accounts exist, by their subjects.
std::map<std::string, const OldLink*> by_subject(const OldSite& site, const std::string& kind) {
  std::map<std::string, const OldLink*> links;
  for (const OldLink& link : site.links_of(kind)) {
    if (site.keys.contains(link.owner)) links.emplace(link.subject, &link);
  }
  return links;
}

// Each row gets a tag, so that those of deleted accounts look like any other.
crypto::Tag tag_for(const OldSite& site, const OldLink* link) {
  return link != nullptr ? site.keys.at(link->owner).new_tag()
                         : crypto::AuthorKey::generate().new_tag();
}

}  // namespace

void convert_sanctions_and_reports(WriteTx& tx, const OldSite& site) {
  auto sanctioned = by_subject(site, "sanction");
  for (const db::Row& row : tx.exec("SELECT id FROM sanctions ORDER BY id")) {
    const OldLink* link = sanctioned[row.text("id")];
    const crypto::Tag tag = tag_for(site, link);
    tx.exec(R"(UPDATE sanctions SET nonce = $2, tag = $3,
                 unread = $4 AND (kind = 'warning' OR appeal_denied OR appeal_granted) WHERE id = $1)",
            {row.bigint("id"), tag.nonce, tag.value, link != nullptr && link->note == "unseen"});
  }

  std::map<std::int64_t, const OldLink*> mutes;
  for (const auto& [account, link] : by_subject(site, "mute"))
    mutes.emplace(crypto::random_id(), link);
  for (const auto& [id, link] : mutes) {
    const crypto::Tag tag = tag_for(site, link);
    tx.exec(
        R"(INSERT INTO sanctions (id, kind, site_wide, board_id, reason, created_at, ends_at, nonce, tag)
               VALUES ($1, 'mute', false, 0, '', $2, $3, $4, $5))",
        {id, tx.clock.now(), link->until.value_or(tx.clock.now()), tag.nonce, tag.value});
  }

  auto reporters = by_subject(site, "report");
  for (const db::Row& row :
       tx.exec("SELECT id FROM reports WHERE reason <> 'takedown' ORDER BY id")) {
    const crypto::Tag tag = tag_for(site, reporters[row.text("id")]);
    tx.exec("UPDATE reports SET nonce = $2, tag = $3 WHERE id = $1",
            {row.bigint("id"), tag.nonce, tag.value});
  }
}

}  // namespace breakroom::migrations
