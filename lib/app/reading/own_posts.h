// What an author sees of their own posts.
#pragma once

#include "lib/app/reading/posts.h"
#include "lib/base/paging.h"
#include "lib/forum/media/file.h"
#include "lib/forum/polls/response.h"
#include "lib/forum/posts/own_posts.h"
#include "lib/forum/posts/pending.h"
#include "lib/moderation/access/reading.h"

namespace breakroom::reading {

struct OwnPost : posts::OwnPost {
  std::vector<media::File> files;  // None while it does not show.
  std::vector<std::string> poll;
  polls::Response response;
};

struct OwnPending : posts::PendingPost {
  std::vector<media::File> files;
};

// These add the files to what posts::posts_of and posts::pending_of return.
std::vector<OwnPost> read_own_posts(ReadTx& tx, const crypto::AuthorKey& author,
                                    std::optional<int> limit, std::int64_t offset);
std::vector<OwnPending> read_own_pending(ReadTx& tx, const crypto::AuthorKey& author);

// To count an author's posts is to walk them all, so `paging` counts only as far as the next page.
Paged<OwnPost> read_own_page(ReadTx& tx, const crypto::AuthorKey& author, int page);

// Others' posts that reply to the reader's, on the boards that they may read.
// It does not count them, so its `paging` ends at the next page.
Paged<Post> read_replies_to(ReadTx& tx, const Member& member, int page);

// The folder of one of those files, under the media directory. Refuses another's with `not_found`.
files::Path folder_of_own_file(ReadTx& tx, const crypto::AuthorKey& author,
                               const std::string& file_name);

}  // namespace breakroom::reading
