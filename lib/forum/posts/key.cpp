#include "lib/forum/posts/key.h"

#include <sstream>

namespace breakroom {

PostId to_key(const db::Row& row) {
  return {row.get<BoardId>("board_id"), row.get<ThreadNumber>("thread_id"),
          row.get<PostNumber>("post_id")};
}

std::optional<PostId> to_optional_key(const db::Row& row) {
  return row.is_null("post_id") ? std::nullopt : std::optional(to_key(row));
}

ThreadId to_thread_key(const db::Row& row) {
  return {row.get<BoardId>("board_id"), row.get<ThreadNumber>("thread_id")};
}

std::string to_subject(const PostId& key) {
  return key.board.str() + " " + key.thread.str() + " " + key.post.str();
}

PostId from_subject(const std::string& subject) {
  int board = 0;
  int thread = 0;
  int post = 0;
  std::istringstream(subject) >> board >> thread >> post;
  return {BoardId(board), ThreadNumber(thread), PostNumber(post)};
}

KeyArrays::KeyArrays(const std::vector<PostId>& keys) {
  for (const PostId& key : keys) {
    boards.push_back(key.board);
    threads.push_back(key.thread);
    posts.push_back(key.post);
  }
}

PostRanges::PostRanges(std::vector<PostId> keys) {
  std::sort(keys.begin(), keys.end());
  for (const PostId& key : keys) {
    if (!lasts.empty() && key.board == boards.back() && key.thread == threads.back() &&
        key.post.value() - 1 <= lasts.back().value()) {
      lasts.back() = key.post;
      continue;
    }
    boards.push_back(key.board);
    threads.push_back(key.thread);
    firsts.push_back(key.post);
    lasts.push_back(key.post);
  }
}

PostRanges::PostRanges(const ThreadId& thread, PostNumber first, PostNumber last)
    : boards{thread.board}, threads{thread.thread}, firsts{first}, lasts{last} {}

}  // namespace breakroom
