// The published posts that an author key finds.
#pragma once

#include "lib/forum/posts/posts.h"
#include "lib/store/crypto/author_key.h"

namespace breakroom::posts {

struct OwnPost {
  PostId id;
  ThreadAddress address;
  std::string title;  // Only a post that opens a thread has one.
  std::string source;
  std::string time;
  bool shows = true;
  std::string deletion_reason;  // If staff deleted it, and gave one.
};

// These two list the posts that were sent last first. Without a `limit`, they list all.
std::vector<PostId> ids_of_posts(ReadTx& tx, const crypto::AuthorKey& key,
                                 std::optional<int> limit = {}, std::int64_t offset = 0);
std::vector<OwnPost> posts_of(ReadTx& tx, const crypto::AuthorKey& key, std::optional<int> limit,
                              std::int64_t offset);

// Lists the newest 100 posts by others on those boards that quote the author or are in their
// threads.
std::vector<PostId> replies_to(ReadTx& tx, const crypto::AuthorKey& key,
                               const std::vector<BoardId>& boards);

// The id that the author has in the thread, on a post that is published or waits.
std::optional<std::string> poster_id_in(ReadTx& tx, ThreadId thread, const crypto::AuthorKey& key);

}  // namespace breakroom::posts
