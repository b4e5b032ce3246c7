#include "lib/moderation/retention.h"

#include "lib/store/crypto/random.h"
#include "lib/store/links.h"

namespace breakroom::retention {

std::optional<crypto::Sealed> seal_client(const Context& context, const std::string& client) {
  if (context.config.retention.client_days == 0) return std::nullopt;
  return kSealedClients.seal(context.keys, client);
}

void retain_client(WriteTx& tx, const PostId& post, const std::optional<crypto::Sealed>& client) {
  if (!client) return;
  tx.exec("INSERT INTO kept_clients VALUES ($1, $2, $3, $4, $5, $6)",
          {crypto::random_id(), post.thread, post.number, client->key_id, client->hex,
           tx.clock.minute() + Days(tx.config.retention.client_days)});
}

std::optional<Secret> open_client(ReadTx& tx, const PostId& post) {
  const auto row =
      tx.find("SELECT key_id, sealed FROM kept_clients WHERE (thread_id, post_number) = ($1, $2)",
              {post.thread, post.number});
  if (!row) return std::nullopt;
  return Secret(tx.keys.open(kSealedClients.purpose, sealed::to_sealed(*row)));
}

void retain_authorships(WriteTx& tx, std::optional<MailboxId> mailbox,
                        const std::vector<PostId>& posts) {
  const Days days(tx.config.retention.authorship_days);
  if (days == Days(0) || !mailbox) return;
  std::vector<links::Entry> entries;
  entries.reserve(posts.size());
  for (const PostId& post : posts) entries.push_back({to_subject(post), "", tx.clock.now() + days});
  links::add(tx, {links::Kind::kKeptAuthorship, *mailbox}, entries);
}

void retain_pending_authorship(WriteTx& tx, std::optional<MailboxId> mailbox, PendingId id) {
  if (tx.config.retention.authorship_days > 0 && mailbox)
    links::add(tx, {links::Kind::kKeptPending, *mailbox}, {{id.str()}});
}

void note_published(WriteTx& tx, PendingId id, const PostId& post) {
  const auto link = links::find(tx, links::Kind::kKeptPending, id.str());
  if (!link) return;
  retain_authorships(tx, MailboxId(link->list.owner), {post});
  links::erase(tx, {*link});
}

std::optional<MailboxId> retained_mailbox_of(ReadTx& tx, const PostId& post) {
  const auto link = links::find(tx, links::Kind::kKeptAuthorship, to_subject(post));
  return link ? std::optional(MailboxId(link->list.owner)) : std::nullopt;
}

bool needs_mailbox(ReadTx& tx, MailboxId mailbox) {
  return !links::read(
              tx, {{links::Kind::kKeptAuthorship, mailbox}, {links::Kind::kKeptPending, mailbox}})
              .empty();
}

void expire(WriteTx& tx, Time now) {
  tx.exec("DELETE FROM kept_clients WHERE expires_at < $1", {now});
}

void add_disclosure(WriteTx& tx, const PostRef& post, const std::string& reason, Time now) {
  tx.exec("INSERT INTO disclosures (post, reason, created_at) VALUES ($1, $2, $3)",
          {post.str(), reason, now});
}

std::vector<DisclosureCount> count_disclosures(ReadTx& tx) {
  return db::map(tx.exec(R"(SELECT extract(year FROM created_at) AS year, count(*)
                 FROM disclosures GROUP BY 1 ORDER BY 1 DESC)"),
                 [](const db::Row& row) {
                   return DisclosureCount{row.integer("year"), row.bigint("count")};
                 });
}

}  // namespace breakroom::retention
