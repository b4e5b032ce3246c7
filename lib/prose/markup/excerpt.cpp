#include <unicode/brkiter.h>

#include <memory>
#include <stdexcept>
#include <utility>

#include "lib/prose/markup/markup.h"
#include "lib/prose/markup/styles.h"
#include "lib/prose/text/text.h"

namespace breakroom::markup {
namespace {

constexpr std::string_view kSpoiler = R"(<span class="spoiler">)";
constexpr std::string_view kIdeographicSpace = "\u3000";

constexpr std::pair<std::string_view, char> kEntities[] = {
    {"&amp;", '&'}, {"&lt;", '<'}, {"&gt;", '>'}, {"&quot;", '"'}};

bool starts_character(char byte) {
  return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U;
}

bool is_ascii(char byte) {
  return static_cast<unsigned char>(byte) < 0x80U;
}

// `html` starts inside a spoiler, whose end may be cut off.
std::string_view after_spoiler(std::string_view html) {
  for (int depth = 1; depth > 0;) {
    const std::size_t open = html.find('<');
    const std::size_t close = html.find('>', open);
    if (close == std::string_view::npos) return {};
    const std::string_view tag = html.substr(open, close + 1 - open);
    depth += tag.starts_with("<span") - (tag == "</span>");
    html.remove_prefix(close + 1);
  }
  return html;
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

std::string cover_spoilers(std::string_view html) {
  std::string covered;
  for (auto at = html.find(kSpoiler); at != std::string_view::npos; at = html.find(kSpoiler)) {
    covered.append(html.substr(0, at)).append(kCover);
    html = after_spoiler(html.substr(at + kSpoiler.size()));
  }
  return covered.append(html);
}

// The HTML was made from clean text, so only its spaces need tidying.
std::string excerpt(std::string_view html, std::size_t limit) {
  std::string plain;
  while (!html.empty() && (plain.size() <= 4 * limit || !starts_character(html[0]))) {
    std::size_t size = html.starts_with(kIdeographicSpace) ? kIdeographicSpace.size() : 1;
    if (html[0] == '<' || html[0] == '&') size = html.find(html[0] == '<' ? '>' : ';') + 1;
    if (size == 0) break;
    const std::string_view piece = html.substr(0, size);
    html.remove_prefix(size);
    if (piece == kSpoiler) {
      plain += kCover;
      html = after_spoiler(html);
    } else if (piece == " " || piece == "\t" || piece == "\n" || piece == kIdeographicSpace ||
               piece == "<br>" || piece.ends_with("pre>") || piece.starts_with("<t") ||
               piece == "</table>") {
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
