// What an author sees of their own posts.
#pragma once

#include "lib/forum/media/file.h"
#include "lib/forum/posts/authorships.h"
#include "lib/forum/posts/pending.h"

namespace breakroom::reading {

struct OwnPost : posts::OwnPost {
  std::vector<media::File> files;  // None while it does not show.
  std::vector<std::string> poll;
};

struct OwnPending : posts::PendingPost {
  std::vector<media::File> files;
};

// As posts::posts_of and posts::pending_of.
std::vector<OwnPost> read_own_posts(const Context& context, db::Tx& tx, AccountId author,
                                    std::optional<int> limit, std::int64_t offset);
std::vector<OwnPending> read_own_pending(const Context& context, db::Tx& tx, AccountId author);

// The folder of one of those files, under the media directory. Refuses another's with `not_found`.
files::Path folder_of_own_file(const Context& context, db::Tx& tx, AccountId author,
                               const std::string& file_name);

}  // namespace breakroom::reading
