// "Same here" on posts: a count for each post, and a mark for each agreement that only its sender's
// author key can make.
#pragma once

#include <map>

#include "lib/forum/posts/ids.h"
#include "lib/store/crypto/author_key.h"
#include "lib/store/transaction.h"

namespace breakroom::polls {

struct Agreements {
  int count = 0;
  int version = 1;  // Of the post's text. Each edit begins the next.
};

// Returns them for each post among `ranges` that has had any, or an edit.
std::vector<std::pair<PostId, Agreements>> read_agreements(ReadTx& tx, const PostRanges& ranges);

// Those of the posts that the member has agreed with, each with its version.
std::map<PostId, int> read_agreed(ReadTx& tx, const PostRanges& ranges,
                                  const crypto::AuthorKey& member);

// A post's agreements, locked until the transaction ends. So no edit can come between a look at the
// version and a change of the count. The post must exist.
class LockedAgreements : public Agreements {
 public:
  LockedAgreements(WriteTx& tx, const PostId& post);

  // A repeat of either does nothing.
  void add(const crypto::AuthorKey& member);
  void take_back(const crypto::AuthorKey& member);

  void clear_for(int new_version);

 private:
  void store();

  WriteTx& tx_;
  std::int64_t serial_ = 0;
};

}  // namespace breakroom::polls
