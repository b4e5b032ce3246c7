// The tables `posts` and `backlinks`.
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
  bool asks_number = false;  // Then `poll` is the question and its groups.
};

// A post that has no number yet.
struct NewPost {
  BoardId board;
  std::optional<ThreadNumber> thread;  // Without it, a new thread.
  Content content;
  std::optional<AccountId> author;       // None once they have erased the link.
  std::optional<std::string> form_hash;  // Tells a form that was sent twice.
  std::optional<PostNumber> edited;      // It is a new text for this post of the thread.
  bool has_waited = false;               // It was delayed or held.
  bool allows_poster_id = true;          // Not if it began to wait while ids were off.
};

struct Rendered {
  std::string html;
  std::vector<PostId> quoted;
};

struct Post {
  PostId key;
  std::string time;  // As 2026-01-31T09:30Z.
  std::string html;  // Empty once its author has withdrawn it.
  std::string badge;
  std::string poster_id;
  bool by_opener = false;
  bool by_staff = false;
  PostState state = PostState::kShown;
  bool edited = false;
};

// Stores the post with its backlinks. `words`, here and below, are from search::words_of.
void insert(db::Tx& tx, const Slot& slot, const NewPost& post, const Rendered& rendered,
            const std::string& words, const std::string& poster_id, Time minute);

// Fills a thread that has no posts yet with posts that have no author and quote only each other.
void insert_in_bulk(db::Tx& tx, const ThreadId& thread, const std::vector<std::string>& sources,
                    const std::vector<Rendered>& rendered, const std::vector<std::string>& words,
                    Time minute);

// In the order of their keys.
std::vector<Post> read(db::Tx& tx, const PostRanges& ranges, Include include);
std::vector<PostId> those_that_show(db::Tx& tx, const std::vector<PostId>& keys);
// In the order given. Without `since`, all that exist.
std::vector<PostId> those_made_since(db::Tx& tx, const std::vector<PostId>& keys,
                                     std::optional<Time> since);
// Later posts have higher ones, on any board.
std::int64_t serial_of(db::Tx& tx, const PostId& key);
// The same, if the post itself is not hidden. Nobody can purge it until the transaction ends.
std::optional<std::int64_t> hold_shown(db::Tx& tx, const PostId& key);

// Changes no page.
void set_words(db::Tx& tx, const std::vector<PostId>& keys, const std::vector<std::string>& words);

// A post whose thread is locked until the transaction ends.
struct LockedPost {
  PostId key;
  PostState state;
  PostState thread_state;
  std::string source;
  std::string title;  // Of a thread that it opens.
};

std::optional<LockedPost> lock(db::Tx& tx, const PostId& key);

// The rest need that lock. What is done to an opening post is done to its thread.

// Its bump goes and comes back with it.
void set_state(db::Tx& tx, const PostId& key, PostState state, Time minute);
// For its author, until its state changes.
void set_deletion_reason(db::Tx& tx, const PostId& key, const std::string& reason);
void set_text(db::Tx& tx, const PostId& key, const std::string& source, const Rendered& rendered,
              const std::string& words);
void mark_edited(db::Tx& tx, const PostId& key);
// For good.
void purge(db::Tx& tx, const PostId& key);
// Locks the thread itself. False if they were all gone.
bool purge_replies(db::Tx& tx, const ThreadId& thread, const std::vector<PostNumber>& replies);
bool has_replies(db::Tx& tx, const ThreadId& thread);
// Purges an opening post alone, and leaves an empty one in its state to hold the replies.
void empty_opening_post(db::Tx& tx, const ThreadId& thread, Time minute);

// The opening post, the one before this, and three that it quotes in its thread.
std::vector<PostId> context_of(db::Tx& tx, const PostId& key);

// Last first, since an opening post takes its thread along.
std::vector<PostId> deleted_before(db::Tx& tx, Time time);

}  // namespace breakroom::posts
