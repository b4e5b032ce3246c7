// Threads and lists of them. The caller has checked that its reader may read their boards.
#pragma once

#include "lib/app/reading/posts.h"
#include "lib/forum/polls/response.h"
#include "lib/site/freshness/stamps.h"

namespace breakroom::reading {

struct ThreadHeader {
  ThreadId id;
  ThreadAddress address;
  std::string title;
  bool pinned = false;
  bool locked = false;
  int post_count = 0;
  bool preserved = false;  // It never leaves the archive.
  std::optional<Date> archived_on;
  std::string feed_id;
  std::optional<PostNumber> pinned_number;  // Of its pinned reply, while that shows.
  std::optional<ThreadAddress> original;  // The thread that it repeats. Only `find_thread` sets it.
};

struct Thread : ThreadHeader {
  std::vector<Post> posts;
  std::optional<Post> pinned_reply;  // It comes with the opening post, and may be in `posts` too.
};

// A thread at a glance, from its opening post.
struct Summary : ThreadHeader {
  std::string excerpt;  // Plain text.
  std::string time;
  std::string last_time;  // The time of the last reply, or empty without one.
  std::optional<media::File> file;
  polls::Response response;
};

// kBumped is the board's own order, with its pinned threads on top.
BREAKROOM_NAMED_ENUM(CatalogOrder, kBumped, kNewest, kReplies)

template <class Item>
struct ListPage {
  std::vector<Item> threads;
  int pages = 1;
  freshness::Stamp modified;
};

// Gives nothing if the thread is gone or left out.
std::optional<ThreadHeader> find_thread(ReadTx& tx, const Board& board, ThreadNumber number,
                                        Include include);
// The thread with those of the posts in `ranges` that exist.
Thread read_thread(ReadTx& tx, const ThreadHeader& thread, const PostRanges& ranges,
                   Include include, int most_backlinks = kBacklinksOnPages);
// Reads it only if the thread does not have it at hand.
std::optional<Post> read_pinned_reply(ReadTx& tx, const Thread& thread, Include include,
                                      int most_backlinks = kBacklinksOnPages);

// The whole thread, in parts of about a megabyte of HTML each. An ordinary thread is one.
std::vector<PostRanges> split_thread(ReadTx& tx, ThreadId thread);

// The thread's opening post, and so many of its last replies that show.
PostRanges end_of_thread(ReadTx& tx, ThreadId thread, int replies);

// These three refuse a page past the last with `not_found`.

// Fifteen threads, each with its opening post, its pinned reply and its last three replies.
ListPage<Thread> read_board_page(ReadTx& tx, const Board& board, int page);
// Reads such a page across boards, ten pages deep, with no regard to pins and no stamp.
ListPage<Thread> read_all_boards_page(ReadTx& tx, const std::vector<BoardId>& boards, int page);
// A catalog has 500 threads to a page.
ListPage<Summary> read_catalog(ReadTx& tx, const Board& board, int page,
                               CatalogOrder order = CatalogOrder::kBumped);

bool has_archive(ReadTx& tx, const Board& board);
// Lists the most recently bumped first, 100 to a page. Refuses a page past the last.
ListPage<Summary> read_archive(ReadTx& tx, const Board& board, int page);

std::vector<Summary> read_active_threads(ReadTx& tx, const std::vector<BoardId>& boards, int limit);

// The thirty threads from the last seven days and today that have the most replies, votes and "same
// here" on their opening post, all counted alike. It leaves out those with none.
std::vector<Summary> read_top_threads(ReadTx& tx, const std::vector<BoardId>& boards);

// The newest threads, each with its opening post alone.
std::vector<Thread> read_newest_threads(ReadTx& tx, const Board& board, int limit);

}  // namespace breakroom::reading
