// The link from a post to its account, and what it lets the author do.
#pragma once

#include <vector>

#include "lib/boards/names.h"
#include "lib/site/site.h"

namespace breakroom::posting {

// Nothing once the link is erased.
std::optional<std::int64_t> author_of(db::Tx& tx, const PostKey& key);

struct OwnPost {
  PostKey key;
  std::string board;
  std::string title;  // Of a thread that it opens.
  std::string source;
  std::string time;
  bool is_hidden = false;
};

// Newest first. Without a `limit`, all of them.
std::vector<OwnPost> posts_of(db::Tx& tx, std::int64_t account_id, std::optional<int> limit,
                              std::int64_t offset);

// Others' posts on those boards that quote the account's, or answer its threads. The newest
// hundred.
std::vector<PostKey> replies_to(db::Tx& tx, std::int64_t account_id,
                                const std::vector<int>& board_ids);

// Both refuse another's post with `not_found`. Call media::settle_after_commit for a deletion.
void unlink_own_post(const Config& config, db::Tx& tx, std::int64_t account_id, const PostKey& key);
void delete_own_post(const Config& config, db::Tx& tx, std::int64_t account_id, const PostKey& key);

void unlink_all_posts(const Config& config, db::Tx& tx, std::int64_t account_id);
void delete_all_posts(const Config& config, db::Tx& tx, std::int64_t account_id);

// Erases the links, the unpublished posts and the records for the law whose time is up.
void expire_authorships(const Config& config, db::Tx& tx);

}  // namespace breakroom::posting
