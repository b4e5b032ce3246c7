// Posts as pages show them. The caller has checked that its reader may read their boards.
#pragma once

#include <map>

#include "lib/forum/media/file.h"
#include "lib/forum/polls/polls.h"
#include "lib/forum/posts/posts.h"
#include "lib/moderation/access/board.h"
#include "lib/prose/markup/gists.h"

namespace breakroom::reading {

// How many of a post's backlinks are read: the newest, by board, thread and number.
inline constexpr int kBacklinksOnPages = 50;
inline constexpr int kAllBacklinks = 10'000;

struct Backlink {
  ThreadAddress address;
  PostNumber post;
};

struct Post : posts::Post {
  PostRef ref() const { return address.ref(id.number); }

  ThreadAddress address;
  std::string thread_title;  // Only `read_posts` gives it.
  std::vector<media::File> files;
  std::vector<markup::Gist> gists;  // Pages draw them into `html`. Staff get none.
  std::vector<Backlink> replies;
  std::int64_t reply_count = 0;
  std::vector<polls::Option> poll;
  int agreed = 0;   // How many accounts have said "same here",
  int version = 1;  // and to which text.
};

// Returns the posts that exist, each once, in the order given.
std::vector<Post> read_posts(ReadTx& tx, const std::vector<PostId>& ids, Include include);

// Reads the posts in the order of their ids, with one query for each part however many they are.
// `addresses` has each of their threads. For readers, quotes of posts that are gone are struck out.
std::vector<Post> read_ranges(ReadTx& tx, const PostRanges& ranges, Include include,
                              const std::map<ThreadId, ThreadAddress>& addresses,
                              int most_backlinks = kBacklinksOnPages);

// A quote links only to a post that every reader of the board may read. Any other stays text, as if
// its post did not exist; it makes no backlink either, which would tell that the author can read
// that board.
posts::Rendered render_source(ReadTx& tx, const ThreadAddress& at, ThreadId thread,
                              const std::string& source);

// A stored quote links to the address that its post had then. This follows any move or renaming
// since, unless the new place is one that not every reader of the quote may know.
void update_quote_links(ReadTx& tx, std::vector<Post>& posts);

}  // namespace breakroom::reading
