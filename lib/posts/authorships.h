// The link from a post to its account.
#pragma once

#include "lib/accounts/ids.h"
#include "lib/posts/key.h"

namespace breakroom::posts {

// Nothing once the link is erased.
std::optional<AccountId> author_of(db::Tx& tx, const PostKey& key);

struct EarlierPost {
  std::optional<PostKey> key;  // None while it is pending.
};

// The author's post from that form, if it waits or is published. With `shown_since`, a published
// one counts only if it is from then or later, and still shows.
std::optional<EarlierPost> find_by_form(db::Tx& tx, AccountId author, const std::string& form_hash,
                                        std::optional<Time> shown_since);

// The id that the author has in the thread, or a new one. It is random rather than a keyed hash, so
// that no key can link it once the authorship is erased.
std::string poster_id_in(db::Tx& tx, const ThreadKey& thread, std::optional<AccountId> author);

struct OwnPost {
  PostKey key;
  std::string board;
  std::string title;  // Of a thread that it opens.
  std::string source;
  std::string time;
  bool shows = true;
};

// Newest first. Without a `limit`, all of them.
std::vector<OwnPost> posts_of(db::Tx& tx, AccountId author, std::optional<int> limit,
                              std::int64_t offset);

// In the order of their keys.
std::vector<PostKey> posts_since(db::Tx& tx, AccountId author, const std::vector<BoardId>& boards,
                                 Time since);

// Others' posts on those boards that quote the author's, or answer their threads. The newest
// hundred.
std::vector<PostKey> replies_to(db::Tx& tx, AccountId author, const std::vector<BoardId>& boards);

// Erases one of the author's links, or all of them, and returns their posts, last first.
std::vector<PostKey> unlink(db::Tx& tx, AccountId author, const std::optional<PostKey>& only);
void unlink_older_than(db::Tx& tx, Time time);

}  // namespace breakroom::posts
