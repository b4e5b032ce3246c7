// Nobody is there to type a password. But the stored hashes are just what a password and a recovery
// code give, so each key is wrapped under them, and then they go.
#include <set>
#include <sstream>

#include "lib/people/accounts/credentials.h"
#include "lib/store/crypto/digest.h"
#include "migrations/author_keys.h"

namespace breakroom::migrations {
namespace {

// The accounts whose posts were held, since another account of their mailbox is banned.
std::set<std::int64_t> held_for_a_ban(ReadTx& tx, const OldSite& site) {
  std::map<std::string, std::int64_t> banned;
  for (const OldLink& link : site.links_of("sanction")) banned[link.subject] = link.owner;
  std::set<std::int64_t> held;
  for (const OldLink& link : site.links_of("mailbox_ban")) {
    for (const db::Row& row :
         tx.exec(R"(SELECT id FROM accounts WHERE mailbox_id = $1 AND id <> $2
                                           AND EXISTS (SELECT FROM sanctions WHERE id = $3 AND ends_at > $4))",
                 {link.owner, banned[link.subject], link.subject, tx.clock.now()}))
      held.insert(row.bigint("id"));
  }
  return held;
}

// An account with a mailbox could vote on anything, and an invited one on what came after it.
std::map<std::int64_t, accounts::Standing> read_standings(ReadTx& tx, const OldSite& site) {
  std::map<std::int64_t, std::int64_t> post_of_poll{{0, 0}};
  for (const db::Row& row :
       tx.exec(R"(SELECT q.serial, max(p.serial) OVER (ORDER BY q.serial) AS post
                                       FROM polls q JOIN posts p ON (p.thread_id, p.number) = (q.thread_id, 1))"))
    post_of_poll[row.bigint("serial")] = row.bigint("post");

  std::map<std::int64_t, accounts::Standing> standings;
  for (const OldLink& link : site.links_of("tenure")) {
    accounts::Standing& standing = standings[link.owner];
    std::istringstream note(link.note);
    std::int64_t poll = 0;
    note >> poll >> standing.joined_after;
    if (!(note >> standing.voice_after)) standing.voice_after = standing.joined_after;
    standing.voice_after =
        std::max(standing.voice_after, std::prev(post_of_poll.upper_bound(poll))->second);
  }
  for (const OldLink& link : site.links_of("hold"))
    standings[link.owner].held_until = tx.one("SELECT $1::date AS day", {link.note}).date("day");
  for (const std::int64_t account : held_for_a_ban(tx, site))
    standings[account].start_probation(tx.clock.today());
  return standings;
}

}  // namespace

void convert_accounts(WriteTx& tx, const OldSite& site) {
  auto standings = read_standings(tx, site);
  // A hash is "$argon2id$v=19$m=65536,t=2,p=1$SALT$OUTPUT", in base64 that is not padded.
  for (const db::Row& row : tx.exec(R"(
      SELECT id, mailbox_id, recovery_hash,
        encode(decode(split_part(password_hash, '$', 5) || '==', 'base64'), 'hex') AS salt,
        encode(decode(split_part(password_hash, '$', 6) || '=', 'base64'), 'hex') AS stretched
      FROM old_accounts ORDER BY id)")) {
    const auto id = row.get<AccountId>("id");
    const crypto::AuthorKey& key = site.keys.at(id.value());
    const Secret recovery(row.text("recovery_hash"));
    accounts::Standing& standing = standings[id.value()];
    if (!row.is_null("mailbox_id")) standing.voice_after = 0;
    tx.exec(
        R"(UPDATE accounts SET (salt, key_by_password, recovery_lookup, key_by_recovery, standing)
                 = ($2, $3, $4, $5, $6) WHERE id = $1)",
        {id, row.text("salt"),
         accounts::wrap_key(tx, id, key, Secret(crypto::from_hex(row.text("stretched")))),
         accounts::recovery_lookup(tx, recovery), accounts::wrap_key(tx, id, key, recovery),
         accounts::seal_standing(tx, key, standing)});
  }
  // A ban revoked its account's invites, so a revoked one must not name its maker.
  for (const OldLink& link : site.links_of("invite")) {
    if (site.keys.contains(link.owner))
      tx.exec("UPDATE invites SET inviter_id = $2 WHERE id = $1 AND NOT revoked",
              {link.subject, link.owner});
  }
}

}  // namespace breakroom::migrations
