// Posts as pages show them. The caller has checked that its reader may read their boards.
#pragma once

#include <functional>

#include "lib/forum/media/file.h"
#include "lib/forum/polls/polls.h"
#include "lib/forum/posts/posts.h"
#include "lib/moderation/access/board.h"

namespace breakroom::reading {

// How many of a post's backlinks are read: the newest, by board, thread and number.
inline constexpr int kBacklinksOnPages = 50;
inline constexpr int kAllBacklinks = 10'000;

struct Backlink {
  std::string board;
  ThreadNumber thread;
  PostNumber post;
};

struct Post : posts::Post {
  std::string board;
  std::string thread_title;  // Only `read_posts` gives it.
  std::vector<media::File> files;
  std::vector<Backlink> replies;
  std::int64_t reply_count = 0;
  std::vector<polls::Option> poll;
  int agreed = 0;  // How many have said "same here".
};

// Those of the posts that exist, each once, in the order given.
std::vector<Post> read_posts(db::Tx& tx, const std::vector<PostId>& keys, Include include);

// In the order of their keys, with one query for each part however many the posts. `name_of` gives
// each of their boards' names. For readers, quotes of posts that are gone are struck out.
std::vector<Post> read_ranges(db::Tx& tx, const PostRanges& ranges, Include include,
                              const std::function<std::string(BoardId)>& name_of,
                              int most_backlinks = kBacklinksOnPages);

// A quote links only to a post that every reader of `board` may read. Any other stays text, as if
// its post did not exist; it makes no backlink either, which would tell that the author can read
// that board.
posts::Rendered render_source(db::Tx& tx, const Board& board, std::optional<ThreadNumber> thread,
                              const std::string& source);

// A stored quote links to the address that its post had then. This follows any move or renaming
// since, unless the new place is one that not every reader of the quote may know.
void update_quote_links(db::Tx& tx, std::vector<Post>& posts);

}  // namespace breakroom::reading
