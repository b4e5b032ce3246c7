#include "lib/prose/markup/links/extent.h"

#include <array>

#include "lib/prose/markup/ascii.h"
#include "lib/prose/text/characters.h"

namespace breakroom::markup {
namespace {

constexpr std::string_view kOpeningBrackets = "([{";
constexpr std::string_view kClosingBrackets = ")]}";

// Titles of articles have dashes and apostrophes in them, but seldom end in one. The dots and ticks
// are parts of words in Catalan, Japanese, Chinese, Hebrew, Tibetan and Armenian.
bool is_inner_punctuation(char32_t c) {
  constexpr std::u32string_view kInWords = U"’·・･‧\u05F3\u05F4\u0F0B\u055A";
  return c >= 0x80 && (text::is_dash(c) || text::is_among(c, kInWords));
}

std::string_view without_last(std::string_view link, std::string_view ascii) {
  while (!link.empty()) {
    const char32_t c = text::character_before(link, link.size());
    if (!is_one_of(c, ascii) && !is_inner_punctuation(c)) break;
    link.remove_suffix(text::encode({&c, 1}).size());
  }
  return link;
}

bool starts_with_host(std::string_view text) {
  if (text.starts_with('[')) text.remove_prefix(text.starts_with("[::") ? 3 : 1);  // IPv6.
  const char32_t first = text::character_at(text, 0);
  return text::is_word_character(first) && !breaks_link(first);
}

}  // namespace

std::size_t scheme_length(std::string_view text) {
  if (!text.starts_with('h') && !text.starts_with('H')) return 0;
  const std::string start = to_lower(text.substr(0, 8));
  for (const std::string_view scheme : {"https://", "http://"}) {
    if (start.starts_with(scheme) && starts_with_host(text.substr(scheme.size()))) {
      return scheme.size();
    }
  }
  return 0;
}

bool breaks_link(char32_t c) {
  if (c < 0x80) return c <= U' ' || is_one_of(c, "<>\"`");
  if (text::is_invisible(c)) return false;  // A joiner that a word of the link needs.
  return text::draws_nothing(c) || text::is_pictograph(c) ||
         (text::is_punctuation(c) && !is_inner_punctuation(c));
}

std::string_view link_extent(std::string_view text, std::size_t at) {
  const char32_t before = text::character_before(text, at);
  // Slack and Jira put a label after a bar: <https://news.example/a|the memo>.
  const std::string_view closers = before == U'\'' ? "'" : is_one_of(before, "<[") ? "|" : "";
  std::array<int, kOpeningBrackets.size()> open{};
  std::size_t end = at;
  for (std::size_t next = at; next < text.size(); end = next) {
    const char32_t c = text::next_character(text, next);
    if (breaks_link(c) || is_one_of(c, closers)) break;
    if ((is_one_of(c, ",;") || is_inner_punctuation(c)) && scheme_length(text.substr(next)) != 0)
      break;
    if (is_one_of(c, kOpeningBrackets)) ++open[kOpeningBrackets.find(text[end])];
    if (is_one_of(c, kClosingBrackets) && --open[kClosingBrackets.find(text[end])] < 0) break;
  }
  return text.substr(at, end - at);
}

std::string_view without_punctuation(std::string_view link) {
  return without_last(link, ".,:;!?'([{");
}

std::string_view without_tail(std::string_view link) {
  return without_last(link, ".,:;!?'([{*~|");
}

}  // namespace breakroom::markup
