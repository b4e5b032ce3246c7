#include "lib/posting/retention.h"

#include "lib/boards/post_rows.h"
#include "lib/crypto/random.h"
#include "lib/refusal/refusal.h"
#include "lib/site/fields.h"

namespace breakroom::posting {

std::optional<crypto::Sealed> seal_client(const Site& site, const std::string& client) {
  if (site.config.retention.client_days == 0) return std::nullopt;
  return site.keys.seal("client", client);
}

void keep_client(const Config& config, db::Tx& tx, const PostKey& key,
                 const std::optional<crypto::Sealed>& client) {
  if (!client) return;
  tx.exec(R"(INSERT INTO kept_clients
             VALUES ($1, $2, $3, $4, $5, $6, date_trunc('minute', now()) + make_interval(days => $7)))",
          {crypto::random_id(), key.board_id, key.thread, key.post, client->key_id, client->hex,
           config.retention.client_days});
}

void keep_authorships(const Config& config, db::Tx& tx, std::int64_t account_id,
                      const std::vector<PostKey>& keys) {
  if (config.retention.authorship_days == 0) return;
  const boards::KeyColumns columns(keys);
  tx.exec(R"(INSERT INTO kept_authorships
             SELECT k.*, a.mailbox_id, now() + make_interval(days => $5)
             FROM unnest($1::int[], $2::int[], $3::int[]) k, accounts a WHERE a.id = $4)",
          {columns.boards, columns.threads, columns.posts, account_id,
           config.retention.authorship_days});
}

Disclosure disclose(const Site& site, db::Tx& tx, const PostRef& post, std::string_view reason) {
  const int board_id = boards::require_board(tx, post.board).id;
  const db::Params key = {board_id, post.thread, post.post};
  const std::string where = " WHERE board_id = $1 AND thread_id = $2 AND post_id = $3";
  const auto address = tx.find(
      "SELECT key_id, sealed FROM mailboxes WHERE sealed IS NOT NULL AND id IN ("
      "SELECT mailbox_id FROM authorships JOIN accounts ON id = account_id" +
          where + " UNION SELECT mailbox_id FROM kept_authorships" + where + ")",
      key);
  const auto client = tx.find("SELECT key_id, sealed FROM kept_clients" + where, key);
  if (!address && !client &&
      boards::read_posts(tx, {{board_id, post.thread, post.post}}, boards::Sight::kStaff).empty()) {
    throw not_found();
  }
  tx.exec("INSERT INTO disclosures (post, reason) VALUES ($1, $2)",
          {post.str(), checked_line(reason, "reason", 1000, Need::kRequired)});

  const auto open = [&](const char* purpose, const std::optional<db::Row>& row) {
    return Secret(row ? site.keys.open(purpose, {row->integer(0), row->text(1)}) : "");
  };
  return {open("address", address), open("client", client)};
}

std::vector<DisclosureCount> count_disclosures(db::Tx& tx) {
  std::vector<DisclosureCount> counts;
  for (const db::Row& row : tx.exec(R"(SELECT extract(year FROM created_at), count(*)
                                       FROM disclosures GROUP BY 1 ORDER BY 1 DESC)")) {
    counts.push_back({row.integer(0), row.bigint(1)});
  }
  return counts;
}

}  // namespace breakroom::posting
