// The link from a post to its account. Its subject is to_subject() of the post, and its alias the
// hash of the form that it came from.
#pragma once

#include "lib/forum/posts/posts.h"
#include "lib/store/context.h"

namespace breakroom::posts {

// Does nothing for a post that has no author.
void link_to_author(const Context& context, db::Tx& tx, const PostId& key, const NewPost& post);

// Nothing once the link is erased, or the post is gone.
std::optional<AccountId> author_of(const Context& context, db::Tx& tx, const PostId& key);

// It was neither delayed nor held. False once the link is erased.
bool was_published_at_once(const Context& context, db::Tx& tx, const PostId& key);

// False again once they have erased all their links, or those have expired.
bool has_posted(const Context& context, db::Tx& tx, AccountId author);

struct EarlierPost {
  std::optional<PostId> key;  // None while it is pending.
};

// The post from that form, if it waits or is published. With `shown_since`, a published one counts
// only if it is from then or later, and still shows.
std::optional<EarlierPost> find_by_form(const Context& context, db::Tx& tx,
                                        const std::string& form_hash,
                                        std::optional<Time> shown_since);

// The id that the author has in the thread, or a new one. It is random rather than a keyed hash, so
// that no key can link it once the authorship is erased.
std::string poster_id_in(const Context& context, db::Tx& tx, const ThreadId& thread,
                         std::optional<AccountId> author);

struct OwnPost {
  PostId key;
  std::string board;
  std::string title;  // Of a thread that it opens.
  std::string source;
  std::string time;
  bool shows = true;
  std::string deletion_reason;  // If staff deleted it, and gave one.
};

// Both give the newest first. Without a `limit`, all of them.
std::vector<PostId> keys_of_posts(const Context& context, db::Tx& tx, AccountId author,
                                  std::optional<int> limit, std::int64_t offset);
std::vector<OwnPost> posts_of(const Context& context, db::Tx& tx, AccountId author,
                              std::optional<int> limit, std::int64_t offset);

// In the order of their keys.
std::vector<PostId> posts_since(const Context& context, db::Tx& tx, AccountId author,
                                const std::vector<BoardId>& boards, Time since);

// Others' posts on those boards that quote the author's, or answer their threads. The newest
// hundred.
std::vector<PostId> replies_to(const Context& context, db::Tx& tx, AccountId author,
                               const std::vector<BoardId>& boards);

void unlink(const Context& context, db::Tx& tx, const PostId& key);
// Returns the posts, last first.
std::vector<PostId> unlink_all(const Context& context, db::Tx& tx, AccountId author);

}  // namespace breakroom::posts
