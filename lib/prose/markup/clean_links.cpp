#include "lib/prose/markup/clean_links.h"

#include "lib/prose/markup/ascii.h"
#include "lib/prose/markup/links.h"
#include "lib/prose/markup/tracking.h"
#include "lib/prose/markup/url.h"
#include "lib/prose/markup/wrappers.h"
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

std::string clean_once(std::string_view word) {
  std::string result;
  for (std::size_t at = 0; at < word.size();) {
    const std::size_t start = find_link(word, at);
    result += word.substr(at, start - at);
    if (start == word.size()) break;
    const std::string_view extent = link_extent(word, start);
    const std::string_view link = without_tail(extent);
    const auto target = unwrap(link);
    result += target ? *target : without_tracking(Url(link));
    result += extent.substr(link.size());
    at = start + extent.size();
  }
  return result;
}

// Repeats, because cleaning a link can lay another bare.
std::string clean_word(std::string_view typed) {
  std::string word(typed);
  for (int round = 0; round < kMaxRounds; ++round) {
    std::string cleaner = clean_once(word);
    if (cleaner == word) return word;
    word = std::move(cleaner);
  }
  // Better a broken link than one that may still name its recipient.
  const std::size_t start = find_link(word, 0);
  return word.substr(0, start + Url(std::string_view(word).substr(start)).origin.size());
}

}  // namespace

std::string clean_links(std::string_view text) {
  std::string result;
  result.reserve(text.size());
  std::size_t word = 0;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t end = at;
    if (!breaks_link(text::next_character(text, at))) continue;
    result += clean_word(text.substr(word, end - word));
    result += text.substr(end, at - end);
    word = at;
  }
  return result + clean_word(text.substr(word));
}

}  // namespace breakroom::markup
