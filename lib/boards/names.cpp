#include "lib/boards/names.h"

#include <vector>

#include "lib/refusal/refusal.h"
#include "lib/site/fields.h"
#include "lib/text/text.h"

namespace breakroom {
namespace {

std::string folded(std::string_view typed) {
  text::require_utf8(typed);
  return text::trim(text::fold(typed));
}

std::vector<std::string> split(const std::string& text, const char* separators) {
  std::vector<std::string> parts;
  for (auto start = text.find_first_not_of(separators); start != std::string::npos;) {
    const auto end = text.find_first_of(separators, start);
    parts.push_back(text.substr(start, end - start));
    start = text.find_first_not_of(separators, end);
  }
  return parts;
}

}  // namespace

std::optional<BoardName> BoardName::match(std::string_view text) {
  if (text.empty() || text.size() > 20 ||
      text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789") != std::string_view::npos) {
    return std::nullopt;
  }
  return BoardName(text);
}

BoardName BoardName::parse(std::string_view typed) {
  const auto parts = split(folded(typed), "/");
  if (parts.size() == 1) {
    if (const auto name = match(parts[0])) return *name;
  }
  throw Refusal(Refusal::Kind::kInvalid, "bad_board_name");
}

PostRef PostRef::parse(std::string_view typed) {
  std::string text = folded(typed);
  if (const auto scheme = text.find("://"); scheme != std::string::npos) {
    text.erase(0, text.find('/', scheme + 3));
  }
  if (const auto query = text.find('?'); query != std::string::npos) {
    text.erase(query, text.find('#', query) - query);
  }
  auto parts = split(text, ">/#");
  if (parts.size() == 2) parts.emplace_back("1");
  if (parts.size() == 3) {
    const auto board = BoardName::match(parts[0]);
    const auto thread = parse_id(parts[1]);
    const auto post = parse_id(parts[2].substr(parts[2].starts_with('p') ? 1 : 0));
    if (board && thread && post) return {*board, *thread, *post};
  }
  throw Refusal(Refusal::Kind::kInvalid, "bad_post_name");
}

std::string PostRef::str() const {
  return board.str() + "/" + std::to_string(thread) + "/" + std::to_string(post);
}

std::string thread_path(const std::string& board, int thread) {
  return "/" + board + "/" + std::to_string(thread);
}

std::string post_path(const std::string& board, int thread, int post) {
  return thread_path(board, thread) + "#p" + std::to_string(post);
}

}  // namespace breakroom
