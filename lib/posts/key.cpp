#include "lib/posts/key.h"

#include <sstream>

namespace breakroom {

PostKey to_key(const db::Row& row) {
  return {row.get<BoardId>("board_id"), row.get<ThreadId>("thread_id"), row.get<PostId>("post_id")};
}

std::optional<PostKey> to_optional_key(const db::Row& row) {
  return row.is_null("post_id") ? std::nullopt : std::optional(to_key(row));
}

ThreadKey to_thread_key(const db::Row& row) {
  return {row.get<BoardId>("board_id"), row.get<ThreadId>("thread_id")};
}

std::string to_subject(const PostKey& key) {
  return key.board.str() + " " + key.thread.str() + " " + key.post.str();
}

PostKey from_subject(const std::string& subject) {
  int board = 0;
  int thread = 0;
  int post = 0;
  std::istringstream(subject) >> board >> thread >> post;
  return {BoardId(board), ThreadId(thread), PostId(post)};
}

KeyArrays::KeyArrays(const std::vector<PostKey>& keys) {
  for (const PostKey& key : keys) {
    boards.push_back(key.board);
    threads.push_back(key.thread);
    posts.push_back(key.post);
  }
}

PostRanges::PostRanges(std::vector<PostKey> keys) {
  std::sort(keys.begin(), keys.end());
  for (const PostKey& key : keys) {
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

PostRanges::PostRanges(const ThreadKey& thread, PostId first, PostId last)
    : boards{thread.board}, threads{thread.thread}, firsts{first}, lasts{last} {}

}  // namespace breakroom
