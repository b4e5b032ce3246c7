// A post as people and addresses name it.
#pragma once

#include "lib/forum/boards/name.h"

namespace breakroom {

using PostNumber = db::Id<struct PostTag, int>;  // Counts from 1 in each thread.

inline constexpr PostNumber kOpeningPost{1};

struct PostRef {
  BoardName board;
  ThreadNumber thread;
  PostNumber post;

  // Takes b/7/2, /b/7#p2, >>/b/7#2 or the post's whole address. b/7 is the opening post.
  static PostRef parse(std::string_view typed);
  std::string str() const;
  std::string path() const;  // Gives a path such as /b/7#p2.
  bool opens_thread() const { return post == kOpeningPost; }
};

std::string thread_path(const std::string& board, ThreadNumber thread);
std::string post_path(const std::string& board, ThreadNumber thread, PostNumber post);

// Where a thread is now.
struct ThreadAddress {
  BoardId board_id;
  std::string board;
  ThreadNumber thread;

  std::string path() const { return thread_path(board, thread); }
  PostRef ref(PostNumber post = kOpeningPost) const {
    return {BoardName::match(board).value(), thread, post};
  }
};
}  // namespace breakroom
