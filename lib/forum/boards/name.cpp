#include "lib/forum/boards/name.h"

#include "lib/base/refusal/refusal.h"
#include "lib/prose/text/text.h"

namespace breakroom {

std::optional<BoardName> BoardName::match(std::string_view text) {
  if (text.empty() || text.size() > 20 ||
      text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789") != std::string_view::npos) {
    return std::nullopt;
  }
  return BoardName(text);
}

BoardName BoardName::parse(std::string_view typed) {
  text::require_utf8(typed);
  std::string bare = text::trim(text::fold(typed));
  bare.erase(bare.find_last_not_of('/') + 1).erase(0, bare.find_first_not_of('/'));
  if (const auto name = match(bare)) return *name;
  throw Refusal(Code::kBadBoardName);
}

}  // namespace breakroom
