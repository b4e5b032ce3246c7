// A post as the database names it.
#pragma once

#include "lib/db/db.h"
#include "lib/posts/reference.h"

namespace breakroom {

struct ThreadKey {
  BoardId board;
  ThreadId thread;

  friend auto operator<=>(const ThreadKey&, const ThreadKey&) = default;  // NOLINT(*-use-nullptr)
};

struct PostKey {
  BoardId board;
  ThreadId thread;
  PostId post;

  bool opens_thread() const { return post == kOpeningPost; }
  PostKey opening_post() const { return {board, thread, kOpeningPost}; }
  ThreadKey thread_key() const { return {board, thread}; }

  friend auto operator<=>(const PostKey&, const PostKey&) = default;  // NOLINT(*-use-nullptr)
};

// From the columns board_id, thread_id and post_id. The second is for where they can be NULL.
PostKey to_key(const db::Row& row);
std::optional<PostKey> to_optional_key(const db::Row& row);
ThreadKey to_thread_key(const db::Row& row);

// As a link names it: "1 7 3".
std::string to_subject(const PostKey& key);
PostKey from_subject(const std::string& subject);

// Keys as three arrays, for a statement's parameters.
struct KeyArrays {
  explicit KeyArrays(const std::vector<PostKey>& keys);

  std::vector<BoardId> boards;
  std::vector<ThreadId> threads;
  std::vector<PostId> posts;
};

// The same as ranges of numbers, in order and each post once, so that a whole thread is one scan of
// an index.
struct PostRanges {
  explicit PostRanges(std::vector<PostKey> keys);
  PostRanges(const ThreadKey& thread, PostId first, PostId last);

  std::vector<BoardId> boards;
  std::vector<ThreadId> threads;
  std::vector<PostId> firsts;
  std::vector<PostId> lasts;
};

}  // namespace breakroom
