// A post as the database names it.
#pragma once

#include "lib/forum/posts/reference.h"
#include "lib/store/db/db.h"

namespace breakroom {

struct ThreadId {
  BoardId board;
  ThreadNumber thread;

  friend auto operator<=>(const ThreadId&, const ThreadId&) = default;  // NOLINT(*-use-nullptr)
};

struct PostId {
  BoardId board;
  ThreadNumber thread;
  PostNumber post;

  bool opens_thread() const { return post == kOpeningPost; }
  PostId opening_post() const { return {board, thread, kOpeningPost}; }
  ThreadId thread_key() const { return {board, thread}; }

  friend auto operator<=>(const PostId&, const PostId&) = default;  // NOLINT(*-use-nullptr)
};

// From the columns board_id, thread_id and post_id. The second is for where they can be NULL.
PostId to_key(const db::Row& row);
std::optional<PostId> to_optional_key(const db::Row& row);
ThreadId to_thread_key(const db::Row& row);

// As a link names it: "1 7 3".
std::string to_subject(const PostId& key);
PostId from_subject(const std::string& subject);

// Keys as three arrays, for a statement's parameters.
struct KeyArrays {
  explicit KeyArrays(const std::vector<PostId>& keys);

  std::vector<BoardId> boards;
  std::vector<ThreadNumber> threads;
  std::vector<PostNumber> posts;
};

// The same as ranges of numbers, in order and each post once, so that a whole thread is one scan of
// an index.
struct PostRanges {
  explicit PostRanges(std::vector<PostId> keys);
  PostRanges(const ThreadId& thread, PostNumber first, PostNumber last);

  std::vector<BoardId> boards;
  std::vector<ThreadNumber> threads;
  std::vector<PostNumber> firsts;
  std::vector<PostNumber> lasts;
};

}  // namespace breakroom
