// The table `posts`.
#pragma once

#include "lib/forum/posts/threads.h"
#include "lib/people/accounts/ids.h"

namespace breakroom::posts {

// What a post says, and how it is marked.
struct Content {
  std::string title;
  std::string source;
  bool sage = false;
  std::string badge;
  bool by_opener = false;
  bool by_staff = false;
  std::vector<std::string> poll;
  bool asks_number = false;                         // Then `poll` is the question and its groups.
  std::map<std::string, std::string> descriptions;  // Of its files, by their names.
};

// A post that has no number yet.
struct NewPost {
  BoardId board;
  std::optional<ThreadId> thread;  // Without it, a new thread.
  Content content;
  std::optional<PostNumber> edited;  // It is a new text for this post of the thread.
  // Where the board has poster ids: its author's, or "" for a new one. A post that began to wait
  // while they were off gets none.
  std::optional<std::string> poster_id = "";
};

struct Rendered {
  std::string html;
  std::vector<PostId> quoted;
};

struct Post {
  PostId id;
  std::string time;  // A time such as 2026-01-31T09:30Z.
  std::string html;  // Empty once its author has withdrawn it.
  std::string badge;
  std::string poster_id;
  bool by_opener = false;
  bool by_staff = false;
  PostState state = PostState::kShown;
  bool edited = false;
};

// Stores the post with its backlinks, and indexes its words.
void insert(WriteTx& tx, const Slot& slot, const Content& content, const Rendered& rendered,
            const std::string& poster_id);

// Fills a thread that has no posts yet with posts that have no author and quote only each other.
void insert_in_bulk(WriteTx& tx, ThreadId thread, const std::vector<Content>& contents,
                    const std::vector<Rendered>& rendered);

// The posts come in the order of their ids.
std::vector<Post> read(ReadTx& tx, const PostRanges& ranges, Include include);

// The title, source, badge and poll of each post that exists, hidden or not.
std::map<PostId, Content> read_contents(ReadTx& tx, const PostRanges& ranges);
inline Content content_of(ReadTx& tx, const PostId& post) {
  return read_contents(tx, post).at(post);
}

std::vector<PostId> those_that_show(ReadTx& tx, const std::vector<PostId>& posts);
// The posts stay in the order given. Without `since`, it returns all that exist.
std::vector<PostId> those_made_since(ReadTx& tx, const std::vector<PostId>& posts,
                                     std::optional<Time> since);

// A later post has a higher serial, on any board.
std::int64_t serial_of(ReadTx& tx, const PostId& post);
// Gives the serial of a post that is not itself hidden, and keeps it from being purged.
std::optional<std::int64_t> hold_shown(WriteTx& tx, const PostId& post);

// The opening post, the one before this, and three that it quotes in its thread.
std::vector<PostId> context_of(ReadTx& tx, const PostId& post);

}  // namespace breakroom::posts
