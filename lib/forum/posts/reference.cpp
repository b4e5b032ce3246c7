#include "lib/forum/posts/reference.h"

#include "lib/base/refusal/refusal.h"
#include "lib/prose/fields.h"
#include "lib/prose/text/text.h"

namespace breakroom {

PostRef PostRef::parse(std::string_view typed) {
  text::require_utf8(typed);
  std::string text = text::trim(text::fold(typed));
  if (const auto scheme = text.find("://"); scheme != std::string::npos) {
    text.erase(0, text.find('/', scheme + 3));
  }
  if (const auto query = text.find('?'); query != std::string::npos) {
    text.erase(query, text.find('#', query) - query);
  }
  auto parts = text::split(text, ">/#");
  if (parts.size() == 2) parts.emplace_back("1");
  if (parts.size() == 3) {
    const auto board = BoardName::match(parts[0]);
    const auto thread = parse_id(parts[1]);
    const auto post = parse_id(parts[2].substr(parts[2].starts_with('p') ? 1 : 0));
    if (board && thread && post) return {*board, ThreadNumber(*thread), PostNumber(*post)};
  }
  throw Refusal(Code::kBadPostName);
}

std::string PostRef::str() const {
  return board.str() + "/" + thread.str() + "/" + post.str();
}

std::string PostRef::path() const {
  return post_path(board.str(), thread, post);
}

std::string thread_path(const std::string& board, ThreadNumber thread) {
  return "/" + board + "/" + thread.str();
}

std::string post_path(const std::string& board, ThreadNumber thread, PostNumber post) {
  return thread_path(board, thread) + "#p" + post.str();
}

}  // namespace breakroom
