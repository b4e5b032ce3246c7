#include "lib/forum/posts/ids.h"

#include <algorithm>
#include <sstream>

namespace breakroom {

ThreadId first_thread_id(BoardId board, ThreadNumber number) {
  return ThreadId(std::int64_t{board.value()} << 32 | number.value());
}

PostId to_post_id(const db::Row& row) {
  return {row.get<ThreadId>("thread_id"), row.get<PostNumber>("post_number")};
}

std::optional<PostId> to_optional_post_id(const db::Row& row) {
  return row.is_null("post_number") ? std::nullopt : std::optional(to_post_id(row));
}

ThreadAddress to_address(const db::Row& row) {
  return {row.get<BoardId>("board_id"), row.text("board"), row.get<ThreadNumber>("thread_number")};
}

std::string to_subject(const PostId& post) {
  const std::int64_t thread = post.thread.value();
  return std::to_string(thread >> 32) + " " + std::to_string(thread & 0xffffffff) + " " +
         post.number.str();
}

PostId from_subject(const std::string& subject) {
  std::int64_t high = 0;
  std::int64_t low = 0;
  int number = 0;
  std::istringstream(subject) >> high >> low >> number;
  return {ThreadId(high << 32 | low), PostNumber(number)};
}

PostArrays::PostArrays(const std::vector<PostId>& posts) {
  for (const auto& [thread, number] : posts) {
    threads.push_back(thread);
    numbers.push_back(number);
  }
}

PostRanges::PostRanges(std::vector<PostId> posts) {
  std::sort(posts.begin(), posts.end());
  for (const auto& [thread, number] : posts) {
    if (!lasts.empty() && thread == threads.back() && number.value() - 1 <= lasts.back().value()) {
      lasts.back() = number;
      continue;
    }
    threads.push_back(thread);
    firsts.push_back(number);
    lasts.push_back(number);
  }
}

}  // namespace breakroom
