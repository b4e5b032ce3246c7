// The ids of threads and posts, which no move and no renaming changes. They never leave the server.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lib/forum/posts/reference.h"
#include "lib/store/db/row.h"

namespace breakroom {

using ThreadId = db::Id<struct ThreadIdTag, std::int64_t>;

// The id of the thread that was opened at this address. One that was moved there has another.
ThreadId first_thread_id(BoardId board, ThreadNumber number);

using PendingId = db::Id<struct PendingTag, std::int64_t>;  // A post that waits.

struct PostId {
  ThreadId thread;
  PostNumber number = kOpeningPost;

  bool opens_thread() const { return number == kOpeningPost; }
  PostId opening_post() const { return {thread}; }
  friend auto operator<=>(const PostId&, const PostId&) = default;  // NOLINT(*-use-nullptr)
};

// These read the columns thread_id and post_number.
PostId to_post_id(const db::Row& row);
std::optional<PostId> to_optional_post_id(const db::Row& row);
// Reads the columns of the view thread_addresses.
ThreadAddress to_address(const db::Row& row);

// Spells a post's id as the two halves of its thread's id, and its number: "1 7 3".
std::string to_subject(const PostId& post);
PostId from_subject(const std::string& subject);

// Posts' ids as two arrays, for a statement's parameters.
struct PostArrays {
  explicit PostArrays(const std::vector<PostId>& posts);

  std::vector<ThreadId> threads;
  std::vector<PostNumber> numbers;
};

// Posts' ids as ranges of numbers, in order and each once, so that a thread is one index scan.
struct PostRanges {
  explicit PostRanges(std::vector<PostId> posts);
  PostRanges(ThreadId thread, PostNumber first, PostNumber last)
      : threads{thread}, firsts{first}, lasts{last} {}
  PostRanges(const PostId& post) : PostRanges(post.thread, post.number, post.number) {}

  std::vector<ThreadId> threads;
  std::vector<PostNumber> firsts;
  std::vector<PostNumber> lasts;
};

}  // namespace breakroom
