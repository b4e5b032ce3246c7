#include "lib/forum/posts/authorships.h"
#include "lib/moderation/retention.h"
#include "lib/store/crypto/random.h"
#include "lib/store/sealed.h"
#include "migrations/author_keys.h"

namespace breakroom::migrations {
namespace {

void convert_clients(WriteTx& tx, const OldSite& site) {
  for (std::int64_t after = -1;;) {
    const db::Rows rows =
        tx.exec("SELECT * FROM old_clients WHERE id > $1 ORDER BY id LIMIT 1000", {after});
    if (rows.empty()) return;
    for (const db::Row& row : rows) {
      const std::string box = retention::client_box(site.disclosure_key,
                                                    tx.keys.open("client", sealed::to_sealed(row)));
      if (const auto post = to_optional_post_id(row)) {
        tx.exec("INSERT INTO kept_clients VALUES ($1, $2, $3, $4)",
                {post->thread, post->number, box, row.text("expires_at")});
      } else {
        tx.exec("UPDATE pending_posts SET client = $2 WHERE id = $1",
                {row.bigint("pending_id"), box});
      }
    }
    after = rows.back().bigint("id");
  }
}

// A retained link named a mailbox. That now stands for a deleted account with the mailbox's id, and
// every mailbox gets one, so that none is marked.
void convert_links(WriteTx& tx, const OldSite& site) {
  const Time in_full = tx.clock.now() + Days(tx.config.retention.authorship_days);
  std::map<std::int64_t, const OldLink*> links;
  for (const char* kind : {"kept_authorship", "kept_pending"}) {
    for (const OldLink& link : site.links_of(kind)) links.emplace(crypto::random_id(), &link);
  }
  std::optional<Date> last_of_all;
  for (const auto& [id, link] : links) {
    const bool waits = link->kind == "kept_pending";
    const auto post = waits ? std::nullopt : std::optional(from_subject(link->subject));
    const Date last_day = std::chrono::floor<Days>(link->until.value_or(in_full));
    tx.exec("INSERT INTO kept_authorships VALUES ($1, $2, $3, $4, $5, true, $6)",
            {id, post ? std::optional(post->thread) : std::nullopt,
             post ? std::optional(post->number) : std::nullopt,
             waits ? std::optional(link->subject) : std::nullopt,
             posts::box_of(site.disclosure_key, AccountId(link->owner)), last_day});
    last_of_all = std::max(last_of_all.value_or(last_day), last_day + Days(waits ? 1 : 0));
  }
  if (!last_of_all) return;
  tx.exec("INSERT INTO kept_accounts SELECT id, id, $1 FROM mailboxes ORDER BY id", {*last_of_all});
  tx.exec("UPDATE mailboxes SET kept_until = greatest(kept_until, $1) WHERE sealed IS NOT NULL",
          {Time(*last_of_all + Days(1))});
}

}  // namespace

void convert_retention(WriteTx& tx, const OldSite& site) {
  convert_clients(tx, site);
  convert_links(tx, site);
}

}  // namespace breakroom::migrations
