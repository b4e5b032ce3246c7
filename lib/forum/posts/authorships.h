// The link from a post to its account. Its subject is to_subject() of the post, and its alias the
// hash of the form that it came from.
#pragma once

#include "lib/forum/posts/posts.h"
#include "lib/store/transaction.h"

namespace breakroom::posts {

// Does nothing for a post that has no author.
void link_to_author(WriteTx& tx, const PostId& id, const NewPost& post);

// Returns nothing once the link is erased, or the post is gone.
std::optional<AccountId> author_of(ReadTx& tx, const PostId& id);

// Returns true if the post was neither delayed nor held, and false once the link is erased.
bool was_published_at_once(ReadTx& tx, const PostId& id);

// Returns false again once the author has erased all their links, or those have expired.
bool has_posted(ReadTx& tx, AccountId author);

struct EarlierPost {
  std::optional<PostId> id;  // None while it is pending.
};

// The post from that form, if it waits or is published. With `shown_since`, a published one counts
// only if it is from then or later, and still shows.
std::optional<EarlierPost> find_by_form(ReadTx& tx, const std::string& form_hash,
                                        std::optional<Time> shown_since);

// The id that the author has in the thread, or a new one. It is random rather than a keyed hash, so
// that no id can link it once the authorship is erased.
std::string poster_id_in(ReadTx& tx, ThreadId thread, std::optional<AccountId> author);

struct OwnPost {
  PostId id;
  ThreadAddress address;
  std::string title;  // Only a post that opens a thread has one.
  std::string source;
  std::string time;
  bool shows = true;
  std::string deletion_reason;  // If staff deleted it, and gave one.
};

// These two list the author's newest posts first. Without a `limit`, they list all.
std::vector<PostId> ids_of_posts(ReadTx& tx, AccountId author, std::optional<int> limit,
                                 std::int64_t offset);
std::vector<OwnPost> posts_of(ReadTx& tx, AccountId author, std::optional<int> limit,
                              std::int64_t offset);

// The posts come in the order of their ids.
std::vector<PostId> posts_since(ReadTx& tx, AccountId author, const std::vector<BoardId>& boards,
                                Time since);

// Lists the newest 100 posts by others on those boards that quote the author or are in their
// threads.
std::vector<PostId> replies_to(ReadTx& tx, AccountId author, const std::vector<BoardId>& boards);

void unlink(WriteTx& tx, const PostId& id);
// Returns the posts, last first.
std::vector<PostId> unlink_all(WriteTx& tx, AccountId author);

}  // namespace breakroom::posts
