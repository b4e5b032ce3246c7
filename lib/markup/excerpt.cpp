#include <unicode/brkiter.h>

#include <memory>
#include <stdexcept>
#include <utility>

#include "lib/markup/markup.h"
#include "lib/text/text.h"

namespace breakroom::markup {
namespace {

constexpr std::pair<std::string_view, char> kEntities[] = {
    {"&amp;", '&'}, {"&lt;", '<'}, {"&gt;", '>'}, {"&quot;", '"'}};

bool starts_character(char byte) {
  return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U;
}

// Half of a flag or of a joined emoji would show as another sign.
std::string whole_signs(const std::string& line, std::size_t limit) {
  UErrorCode status = U_ZERO_ERROR;
  const std::unique_ptr<icu::BreakIterator> signs(
      icu::BreakIterator::createCharacterInstance(icu::Locale::getRoot(), status));
  if (!signs) throw std::runtime_error(u_errorName(status));
  const icu::UnicodeString wide = icu::UnicodeString::fromUTF8(line);
  signs->setText(wide);
  const int end = wide.moveIndex32(0, static_cast<int>(limit));
  std::string kept;
  return wide.tempSubString(0, signs->isBoundary(end) != 0 ? end : signs->preceding(end))
      .toUTF8String(kept);
}

}  // namespace

std::string excerpt(std::string_view html, std::size_t limit) {
  std::string plain;
  int spoiler_depth = 0;
  while (!html.empty() && (plain.size() <= 4 * limit || !starts_character(html[0]))) {
    std::size_t size = 1;
    if (html[0] == '<' || html[0] == '&') size = html.find(html[0] == '<' ? '>' : ';') + 1;
    if (size == 0) break;
    const std::string_view piece = html.substr(0, size);
    html.remove_prefix(size);
    if (spoiler_depth > 0) {
      spoiler_depth += piece.starts_with("<span") - (piece == "</span>");
    } else if (piece == R"(<span class="spoiler">)") {
      spoiler_depth = 1;
      plain += "▒▒▒";
    } else if (piece == "<br>" || piece.ends_with("pre>")) {
      plain += ' ';
    } else if (size == 1) {
      plain += piece;
    } else {
      for (const auto& [entity, sign] : kEntities) {
        if (piece == entity) plain += sign;
      }
    }
  }
  plain = text::clean_line(text::repair(plain));
  if (html.empty() && text::length(plain) <= limit) return plain;
  return text::trim(whole_signs(plain, limit - 1)) + "…";
}

}  // namespace breakroom::markup
