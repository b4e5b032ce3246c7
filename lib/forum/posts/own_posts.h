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

// The news and the replies go by only so many of an author's latest posts. They come newest first.
inline constexpr int kFollowedPosts = 250;
std::vector<PostId> followed_posts(ReadTx& tx, const crypto::AuthorKey& key);

// Lists the newest other posts on those boards that quote one of `own`, or are in a thread that
// one of them opens.
std::vector<PostId> replies_to(ReadTx& tx, const std::vector<PostId>& own,
                               const std::vector<BoardId>& boards, int limit);

// The id that the author has in the thread, on a post that is published or waits.
std::optional<std::string> poster_id_in(ReadTx& tx, ThreadId thread, const crypto::AuthorKey& key);

}  // namespace breakroom::posts
