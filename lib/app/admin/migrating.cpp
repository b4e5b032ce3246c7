// The steps here belong to their migrations, and so name the tables as they were then.
#include "lib/app/admin/migrating.h"

#include "lib/app/admin/keys.h"
#include "lib/forum/polls/votes.h"
#include "lib/moderation/retention.h"
#include "lib/store/db/schema.h"
#include "lib/store/links.h"

namespace breakroom::actions {
namespace {

constexpr int kLinksMigration = 9;

void seal_list(const Context& context, db::Tx& tx, const links::List& list) {
  std::vector<links::Entry> entries;
  for (
      const db::Row& row : tx.exec(
          R"(SELECT subject, coalesce(note, '') AS note, extract(epoch FROM until)::bigint AS until,
                     alias
              FROM clear_links WHERE kind = $1 AND owner = $2 ORDER BY place)",
          {list.kind, list.owner})) {
    links::Entry entry{row.text("subject"), row.text("note")};
    if (!row.is_null("until")) entry.until = Time(Seconds(row.bigint("until")));
    if (row.is_null("alias")) {
      entries.push_back(std::move(entry));
    } else {
      links::add(context, tx, list, entry, row.text("alias"));
    }
  }
  links::add(context, tx, list, entries);
}

// 0.1.0 marked only a voter's account.
void mark_voters_mailboxes(const Context& context, db::Tx& tx) {
  std::vector<polls::Voter> members;
  for (const db::Row& row :
       tx.exec("SELECT a.id, lookup FROM accounts a JOIN mailboxes m ON m.id = mailbox_id"))
    members.push_back({row.get<AccountId>("id"), row.text("lookup")});
  for (const db::Row& poll : tx.exec("SELECT DISTINCT poll_serial FROM voters"))
    polls::mark_mailboxes_of_voters(context, tx, poll.bigint("poll_serial"), members);
}

// A long user agent made a longer text, which all of its owner's posts shared.
void pad_clients(const Context& context, db::Tx& tx) {
  const sealed::Table& table = retention::kSealedClients;
  const auto reseal = [&](const db::Row& row) {
    return table.seal(context.keys, context.keys.open(table.purpose, sealed::to_sealed(row)));
  };
  for (std::int64_t after = -1;;) {
    const db::Rows rows =
        tx.exec("SELECT id, key_id, sealed FROM kept_clients WHERE id > $1 ORDER BY id LIMIT 1000",
                {after});
    if (rows.empty()) break;
    for (const db::Row& row : rows) table.replace(tx, {after = row.bigint("id"), reseal(row)});
  }
  for (const db::Row& row : tx.exec(R"(SELECT id, client_key_id AS key_id, client_sealed AS sealed
                                       FROM pending_posts WHERE client_sealed IS NOT NULL)")) {
    const crypto::Sealed client = reseal(row);
    tx.exec("UPDATE pending_posts SET client_key_id = $2, client_sealed = $3 WHERE id = $1",
            {row.bigint("id"), client.key_id, client.hex});
  }
}

void seal_links(const Context& context, db::Tx& tx) {
  require_fitting_keys(context.keys, tx);
  // In no order of the accounts', whose links would else lie in runs that can be counted off.
  for (const db::Row& row :
       tx.exec("SELECT kind, owner FROM clear_links GROUP BY 1, 2 ORDER BY random()"))
    seal_list(context, tx, {row.get<links::Kind>("kind"), row.bigint("owner")});
  mark_voters_mailboxes(context, tx);
  pad_clients(context, tx);
  tx.script("CLUSTER voters USING voters_pkey; ANALYZE links, link_counts");
}

}  // namespace

int migrate(const Config& config, db::Connection& connection,
            const std::function<crypto::Keys()>& keys) {
  const Clock clock;
  return db::migrate(connection, [&](db::Tx& tx, int version) {
    if (version == kLinksMigration &&
        tx.any("SELECT FROM clear_links UNION ALL SELECT FROM kept_clients LIMIT 1"))
      seal_links({config, keys(), connection, clock}, tx);
  });
}

}  // namespace breakroom::actions
