#include "lib/prose/markup/links/clean.h"

#include <algorithm>

#include "lib/prose/markup/ascii.h"
#include "lib/prose/markup/links/extent.h"
#include "lib/prose/markup/links/marks.h"
#include "lib/prose/markup/links/url.h"
#include "lib/prose/markup/links/wrappers.h"
#include "lib/prose/text/characters.h"

namespace breakroom::markup {
namespace {

// A forwarded mail has a wrapper for each gateway, and each takes a pass. A bound makes it linear.
constexpr int kMaxRounds = 8;

bool is_host_character(char32_t c) {
  return is_alphanumeric(c) || is_one_of(c, ".-");
}

// youtu.be/x?si=1 is not shown as a link, but gives away as much.
bool starts_bare_link(std::string_view word, std::size_t at) {
  if (at > 0 && is_host_character(word[at - 1])) return false;
  std::size_t end = at;
  while (end < word.size() && is_host_character(word[end])) ++end;
  const std::string_view host = word.substr(at, end - at);
  return end < word.size() && is_one_of(word[end], "/?") && !host.ends_with('.') &&
         host.find('.') != std::string_view::npos;
}

std::size_t find_link(std::string_view word, std::size_t at) {
  while (at < word.size() && scheme_length(word.substr(at)) == 0 && !starts_bare_link(word, at)) {
    ++at;
  }
  return at;
}

using Change = std::function<std::string(std::string_view link)>;

// `word` has no character that breaks a link.
std::string change_links_in(std::string_view word, const Change& change) {
  std::string result;
  for (std::size_t at = 0; at < word.size();) {
    const std::size_t start = find_link(word, at);
    result += word.substr(at, start - at);
    if (start == word.size()) break;
    const std::string_view extent = link_extent(word, start);
    std::string_view link = without_tail(extent);
    // One tilde closes no style, and pads some base64.
    if (extent.substr(link.size()).starts_with('~') && run_length(extent, link.size()) == 1)
      link = extent.substr(0, link.size() + 1);
    result.append(change(link)).append(extent.substr(link.size()));
    at = start + extent.size();
  }
  return result;
}

// A word comes with the `<` before it, which tells where a link in it ends.
std::string change_words(std::string_view text, const Change& change) {
  std::string result;
  result.reserve(text.size());
  std::size_t word = 0;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t end = at;
    if (!breaks_link(text::next_character(text, at))) continue;
    result += change(text.substr(word, end - word));
    word = text[end] == '<' ? end : at;
    result += text.substr(end, word - end);
  }
  return result + change(text.substr(word));
}

std::string without_wrapper_and_marks(std::string_view link) {
  auto target = unwrap(link);
  return target ? *std::move(target) : without_marks(Url(link));
}

// Words may touch a link, as in `?si=a1,там` and in any Japanese. They do not go with its last
// parameter, and a space then parts them from what is left.
std::string clean_link(std::string_view link) {
  const std::string_view value = link.substr(std::min(link.rfind('='), link.size()));
  const auto words = std::ranges::find_if(value, [](unsigned char byte) { return byte >= 0x80; });
  const std::string_view head = without_punctuation({link.begin(), words});
  if (words != value.end() && value.find('@') == kNowhere && is_alphanumeric(head.back())) {
    const std::string cleaned = without_wrapper_and_marks(head);
    if (!cleaned.ends_with(head.substr(head.rfind('='))))
      return cleaned + std::string(head.end(), words) + " " + std::string(words, link.end());
  }
  return without_wrapper_and_marks(link);
}

// Repeats, because cleaning a link can lay another bare.
std::string clean_word(std::string_view typed) {
  std::string word(typed);
  if (word.find_first_of("/?") == kNowhere) return word;
  for (int round = 0; round < kMaxRounds; ++round) {
    std::string cleaner = change_links_in(word, clean_link);
    if (cleaner == word) return word;
    word = std::move(cleaner);
  }
  // Better a broken link than one that may still name its recipient.
  const std::size_t start = find_link(word, 0);
  return word.substr(0, start + Url(std::string_view(word).substr(start)).origin.size());
}

}  // namespace

std::string clean_links(std::string_view text) {
  return change_words(text, clean_word);
}

std::string change_links(std::string_view text, const Change& change) {
  return change_words(text, [&](std::string_view word) { return change_links_in(word, change); });
}

}  // namespace breakroom::markup
