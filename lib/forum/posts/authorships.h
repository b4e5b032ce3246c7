// The table `authorships`: one row for each post, waiting or published. Its tag lets the author key
// know the post, and its box has the account's id for the disclosure key. No two rows share a
// value.
#pragma once

#include <variant>

#include "lib/forum/posts/posts.h"
#include "lib/store/crypto/author_key.h"
#include "lib/store/transaction.h"

namespace breakroom::posts {

// A post that is published, or one that waits.
using AnyPostId = std::variant<PostId, PendingId>;

struct Author {
  AccountId account;
  const crypto::AuthorKey& key;
};

// What a row stores of its author, and the values that only their key reads.
std::string box_of(const std::string& public_key, AccountId account);
std::int64_t at_once_mark(const crypto::AuthorKey& key, const crypto::Tag& tag);

// The caller holds the account's lock. `form` tells the form that the post came from, and is a
// number from the author key. Returns the post's tag.
crypto::Tag add_authorship(WriteTx& tx, const AnyPostId& post, const Author& author,
                           std::optional<std::int64_t> form);
// The row of a post that has waited becomes that of the published one.
void pass_authorship(WriteTx& tx, PendingId from, const PostId& to);

// These find nothing once the link is erased, or the post is gone.
std::optional<crypto::Tag> tag_of(ReadTx& tx, const PostId& id);
bool is_written_by(ReadTx& tx, const PostId& id, const crypto::AuthorKey& key);
bool was_published_at_once(ReadTx& tx, const PostId& id, const crypto::AuthorKey& key);

std::optional<std::string> find_box(ReadTx& tx, const PostId& id);

struct EarlierPost {
  std::optional<PostId> id;  // None while it is pending.
};

// The post from that form, if it waits or is published. With `shown_since`, a published one counts
// only if it is from then or later, and still shows.
std::optional<EarlierPost> find_by_form(ReadTx& tx, std::int64_t form,
                                        std::optional<Time> shown_since);

// A link that has just been erased, for what the law obliges.
struct ErasedLink {
  AnyPostId post;
  std::string box;
};

// An erased row keeps its handle, so that the author's numbers have no gap.
std::vector<ErasedLink> unlink(WriteTx& tx, const std::vector<PostId>& ids);
std::vector<ErasedLink> unlink(WriteTx& tx, const std::vector<PendingId>& ids);

// Erases the links whose time is up, or whose post is gone, and returns those of published posts.
// The handles go once all links of their month have.
std::vector<ErasedLink> expire_authorships(WriteTx& tx);

}  // namespace breakroom::posts
