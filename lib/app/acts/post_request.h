// What the acts on published posts share.
#pragma once

#include "lib/app/acts/acting.h"
#include "lib/store/crypto/author_key.h"

namespace breakroom::acts {

// The state that an act needs its post in. Another moderator may have acted since the page was
// shown.
enum class Needs {
  kAnyState,
  kNotDeleted,      // The post is not deleted, nor is its thread.
  kThread,          // The act is on its opening post, which is not deleted.
  kOpensOrInShown,  // It opens its thread, or its thread shows.
};

struct PostRequest : Request {
  std::vector<PostRef> posts = chosen_posts(fields);

  // Locks each of the posts that still exists, in one order, and gives it to `work`.
  void for_each(Acting& acting, Needs needs,
                const std::function<void(const LockedPost&)>& work) const;
  // Works as `for_each` does, but each is an attempt on the post's author.
  void for_each_author(
      Acting& acting, const std::function<void(const LockedPost&, const crypto::Tag&)>& work) const;
  // Refuses a page's form if the post has since moved to a board that the form does not name.
  void require_board_seen(Acting& acting, const LockedPost& post) const;
};

// An act on a post's author fails once the link is erased. Staff who could try that freely would
// see which posts lose their links together, so each attempt counts. If `work` refuses with
// `no_author`, its changes are undone, and the attempt alone is committed, to the log of `board`.
void attempt_on_author(Acting& acting, BoardId board, const std::function<void()>& work);

}  // namespace breakroom::acts
