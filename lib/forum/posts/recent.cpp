#include "lib/forum/posts/recent.h"

namespace breakroom::posts {
namespace {

// The rows that share a name with the one whose nonce is $1, as `r`, and their authorships.
const std::string kFromSameAuthor = R"(
  FROM recent_posts own JOIN recent_posts r ON r.names && own.names
  JOIN authorships a ON a.nonce = r.nonce WHERE own.nonce = $1 )";

}  // namespace

std::string poster_name(const crypto::AuthorKey& key, bool by_staff) {
  return key.hash(by_staff ? "staff poster" : "poster");
}

void add_recent(WriteTx& tx, const RecentPost& post) {
  const auto name_on = [&](Date day) {
    return tx.keys.number("poster's day", post.poster_name + to_string(day));
  };
  tx.exec("INSERT INTO recent_posts (nonce, names, last_day) VALUES ($1, $2, $3)",
          {post.tag.nonce, std::vector{name_on(post.day), name_on(post.day - Days(1))},
           post.day + Days(1)});
}

std::optional<SameAuthor> by_same_author(ReadTx& tx, const crypto::Tag& tag) {
  const db::Rows rows = tx.exec("SELECT thread_id, post_number, pending_id" + kFromSameAuthor +
                                    "AND own.last_day >= $2 ORDER BY 1, 2, 3",
                                {tag.nonce, tx.clock.today()});
  if (rows.empty()) return std::nullopt;
  SameAuthor found;
  for (const db::Row& row : rows) {
    if (const auto post = to_optional_post_id(row)) {
      found.published.push_back(*post);
    } else {
      found.waiting.push_back(row.get<PendingId>("pending_id"));
    }
  }
  return found;
}

void note_ban(WriteTx& tx, const crypto::Tag& post, std::int64_t ban) {
  tx.exec("UPDATE recent_posts SET bans = bans || $2::bigint WHERE nonce IN (SELECT r.nonce" +
              kFromSameAuthor + "AND pending_id IS NOT NULL)",
          {post.nonce, ban});
}

std::vector<std::int64_t> noted_bans(ReadTx& tx, const crypto::Tag& tag) {
  return db::column<std::int64_t>(
      tx.exec("SELECT unnest(bans) AS ban FROM recent_posts WHERE nonce = $1", {tag.nonce}), "ban");
}

// A held post can wait for weeks, and its ban must last as long.
void expire_recent(WriteTx& tx) {
  tx.exec(R"(DELETE FROM recent_posts r WHERE last_day < $1 AND (bans = '{}' OR NOT EXISTS (
               SELECT FROM authorships JOIN pending_posts ON id = pending_id WHERE nonce = r.nonce AND failure IS NULL)))",
          {tx.clock.today()});
  tx.exec("UPDATE recent_posts SET names = '{}' WHERE last_day < $1", {tx.clock.today()});
}

}  // namespace breakroom::posts
