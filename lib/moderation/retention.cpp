#include "lib/moderation/retention.h"

#include "lib/store/crypto/random.h"
#include "lib/store/disclosure_keys.h"

namespace breakroom::retention {

std::string client_box(const std::string& public_key, const std::string& client) {
  constexpr std::size_t kAboveLongestClient = 1280;
  return crypto::seal_box(public_key, client, kAboveLongestClient);
}

std::optional<std::string> seal_client(ReadTx& tx, const std::string& client) {
  if (tx.config.retention.client_days == 0) return std::nullopt;
  return client_box(disclosure_keys::newest(tx), client);
}

void retain_client(WriteTx& tx, const PostId& post, const std::optional<std::string>& box) {
  if (!box) return;
  tx.exec(
      "INSERT INTO kept_clients (thread_id, post_number, box, expires_at) VALUES ($1, $2, $3, $4)",
      {post.thread, post.number, *box, tx.clock.minute() + Days(tx.config.retention.client_days)});
}

std::optional<std::string> find_client(ReadTx& tx, const PostId& post) {
  return db::column<std::string>(
      tx.find("SELECT box FROM kept_clients WHERE (thread_id, post_number) = ($1, $2)",
              {post.thread, post.number}),
      "box");
}

void retain_links(WriteTx& tx, const std::vector<posts::ErasedLink>& links, Ending ending) {
  const Days days(tx.config.retention.authorship_days);
  if (days == Days(0)) return;
  for (const auto& [id, box] : links) {
    const auto* post = std::get_if<PostId>(&id);
    tx.exec(
        R"(INSERT INTO kept_authorships (id, thread_id, post_number, pending_id, box, by_author, last_day)
               VALUES ($1, $2, $3, $4, $5, $6, $7))",
        {crypto::random_id(), post ? std::optional(post->thread) : std::nullopt,
         post ? std::optional(post->number) : std::nullopt,
         post ? std::nullopt : std::optional(std::get<PendingId>(id)), box,
         ending == Ending::kByAuthor, tx.clock.today() + days});
  }
}

void note_published(WriteTx& tx, PendingId id, const PostId& post) {
  tx.exec(
      R"(UPDATE kept_authorships SET (thread_id, post_number, pending_id, last_day) = ($2, $3, NULL, $4)
             WHERE pending_id = $1)",
      {id, post.thread, post.number, tx.clock.today() + Days(tx.config.retention.authorship_days)});
}

std::optional<RetainedLink> find_link(ReadTx& tx, const PostId& post) {
  const auto row = tx.find(
      "SELECT box, by_author FROM kept_authorships WHERE (thread_id, post_number) = ($1, $2)",
      {post.thread, post.number});
  if (!row) return std::nullopt;
  return RetainedLink{row->text("box"),
                      row->boolean("by_author") ? Ending::kByAuthor : Ending::kOther};
}

Days retain_account(WriteTx& tx, AccountId account, MailboxId mailbox) {
  const Days days(tx.config.retention.authorship_days);
  if (days > Days(0))
    tx.exec("INSERT INTO kept_accounts VALUES ($1, $2, $3)",
            {account, mailbox, tx.clock.today() + days});
  return days;
}

std::optional<MailboxId> retained_mailbox_of(ReadTx& tx, AccountId account) {
  return db::column<MailboxId>(
      tx.find("SELECT mailbox_id FROM kept_accounts WHERE id = $1", {account}), "mailbox_id");
}

void expire(WriteTx& tx, Time now) {
  const Date today = std::chrono::floor<Days>(now);
  tx.exec("DELETE FROM kept_clients WHERE expires_at < $1", {now});
  tx.exec("DELETE FROM kept_accounts WHERE last_day < $1", {today});
  tx.exec(R"(DELETE FROM kept_authorships WHERE CASE WHEN pending_id IS NULL THEN last_day < $1
             ELSE NOT EXISTS (SELECT FROM pending_posts p WHERE p.id = pending_id) END)",
          {today});
}

void add_disclosure(WriteTx& tx, const std::optional<PostRef>& post, const std::string& reason) {
  tx.exec("INSERT INTO disclosures (post, reason, created_at) VALUES ($1, $2, $3)",
          {post ? post->str() : "", reason, tx.clock.now()});
}

std::vector<DisclosureCount> count_disclosures(ReadTx& tx) {
  return db::map(tx.exec(R"(SELECT extract(year FROM created_at) AS year, count(*)
                 FROM disclosures GROUP BY 1 ORDER BY 1 DESC)"),
                 [](const db::Row& row) {
                   return DisclosureCount{row.integer("year"), row.bigint("count")};
                 });
}

}  // namespace breakroom::retention
