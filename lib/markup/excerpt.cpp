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

bool is_ascii(char byte) {
  return static_cast<unsigned char>(byte) < 0x80U;
}

// Half of a flag or of a joined emoji would show as another sign.
std::string whole_signs(const std::string& line, std::size_t limit) {
  std::string kept = text::truncate(line, limit);
  if (kept.empty() || (is_ascii(kept.back()) && is_ascii(line[kept.size()]))) return kept;
  UErrorCode status = U_ZERO_ERROR;
  const std::unique_ptr<icu::BreakIterator> signs(
      icu::BreakIterator::createCharacterInstance(icu::Locale::getRoot(), status));
  const icu::LocalUTextPointer bytes(
      utext_openUTF8(nullptr, line.data(), std::ssize(line), &status));
  if (U_FAILURE(status) != 0) throw std::runtime_error(u_errorName(status));
  signs->setText(bytes.getAlias(), status);
  const int end = static_cast<int>(kept.size());
  if (signs->isBoundary(end) == 0) kept.resize(signs->preceding(end));
  return kept;
}

std::string without_last_space(std::string line) {
  if (line.ends_with(' ')) line.pop_back();
  return line;
}

}  // namespace

// The HTML was made from clean text, so only its spaces need tidying.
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
    } else if (piece == " " || piece == "\t" || piece == "\n" || piece == "<br>" ||
               piece.ends_with("pre>")) {
      if (!plain.empty() && !plain.ends_with(' ')) plain += ' ';
    } else if (size == 1) {
      plain += piece;
    } else {
      for (const auto& [entity, sign] : kEntities) {
        if (piece == entity) plain += sign;
      }
    }
  }
  plain = without_last_space(std::move(plain));
  if (html.empty() && text::length(plain) <= limit) return plain;
  return without_last_space(whole_signs(plain, limit - 1)) + "…";
}

}  // namespace breakroom::markup
