// The table `recent_posts`, by which staff can tell posts of one author together without their key.
// Each post has a name for its author's day, and one for the day before, until
// the end of the next day. The table is unlogged and in no backup, so a crash empties it.
#pragma once

#include "lib/forum/posts/ids.h"
#include "lib/store/crypto/author_key.h"
#include "lib/store/transaction.h"

namespace breakroom::posts {

// What counts an author's posts and limits them. Seats name their accounts, so posts with the
// staff's mark go by another name than the same author's others.
std::string poster_name(const crypto::AuthorKey& key, bool by_staff);

struct RecentPost {
  crypto::Tag tag;
  std::string poster_name;
  Date day;
};

void add_recent(WriteTx& tx, const RecentPost& post);

struct SameAuthor {
  std::vector<PostId> published;  // In the order of their ids.
  std::vector<PendingId> waiting;
};

// The author's posts of that post's day and the days beside it. Gives nothing once it is too old.
std::optional<SameAuthor> by_same_author(ReadTx& tx, const crypto::Tag& tag);

// Notes the ban with that nonce on the waiting posts of this post's author.
void note_ban(WriteTx& tx, const crypto::Tag& post, std::int64_t ban);
// The nonces of the bans that were noted on the post with this tag.
std::vector<std::int64_t> noted_bans(ReadTx& tx, const crypto::Tag& tag);

void expire_recent(WriteTx& tx);

}  // namespace breakroom::posts
