#include "lib/forum/posts/pasted.h"

#include <algorithm>
#include <functional>
#include <optional>
#include <vector>

#include "lib/prose/fields.h"
#include "lib/prose/markup/links/clean.h"
#include "lib/prose/markup/links/url.h"
#include "lib/prose/text/text.h"

namespace breakroom {
namespace {

constexpr int kLongestAddress = 4000;
constexpr int kMostWrappings = 3;

std::optional<PastedAddress> address_in_word(std::string word) {
  word.erase(word.find_last_not_of(".:!?") + 1);
  if (const auto query = word.find('?'); query != std::string::npos)
    word.erase(query, word.find('#', query) - query);
  const std::vector<std::string> parts = text::split(word, "/#");
  for (std::size_t at = 0; at + 1 < parts.size(); ++at) {
    const bool is_of_api = at > 0 && parts[at - 1] == "boards" &&
                           (parts[at + 1] == "threads" || parts[at + 1] == "archive");
    const std::size_t number = is_of_api ? at + 2 : at + 1;
    const auto board = BoardName::match(parts[at]);
    const auto thread = number < parts.size() ? parse_id(parts[number]) : std::nullopt;
    if (!board || !thread) continue;
    const std::string& last = parts.back();
    const bool may_be_post = number + 2 == parts.size() || word.ends_with("#" + last);
    const auto post = number + 1 < parts.size() && may_be_post
                          ? parse_id(last.substr(last.starts_with('p') ? 1 : 0))
                          : std::nullopt;
    return PastedAddress{{*board, ThreadNumber(*thread), PostNumber(post.value_or(1))},
                         post.has_value()};
  }
  return std::nullopt;
}

// The longest word first, so that "24/7" beside an address is not taken for it.
std::optional<PastedAddress> address_in(const std::string& text, const char* separators) {
  std::vector<std::string> words = text::split(text, separators);
  std::ranges::stable_sort(words, std::greater(), &std::string::size);
  for (const std::string& word : words) {
    if (auto found = address_in_word(word)) return found;
  }
  return std::nullopt;
}

}  // namespace

PastedAddress PastedAddress::parse(std::string_view pasted) {
  std::string text = text::fold(
      markup::clean_links(checked_line(pasted, Field::kAddress, kLongestAddress, Need::kOptional)));
  // A paste is no place for letters outside ASCII, such as the quotation marks around it.
  std::ranges::replace_if(
      text, [](unsigned char byte) { return byte > 127; }, ' ');
  for (int depth = 0; depth <= kMostWrappings; ++depth) {
    // The second set of separators looks among a link's arguments, as in /report?post=b/7/2.
    for (const char* separators : {" <>\"'()[],;", " <>\"'()[],;=&"}) {
      if (auto found = address_in(text, separators)) return *found;
    }
    text = markup::percent_decode(text);
  }
  throw Refusal(Code::kBadPostName);
}

std::optional<PastedFile> file_in_address(std::string_view pasted) {
  const std::vector<std::string> parts =
      text::split(markup::percent_decode(
                      checked_line(pasted, Field::kAddress, kLongestAddress, Need::kOptional)),
                  "/");
  const auto folder = std::ranges::find(parts, "_media");
  const auto board = parts.end() - folder >= 3 ? BoardName::match(folder[1]) : std::nullopt;
  if (!board) return std::nullopt;
  const auto end = folder[2].find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789");
  return PastedFile{*board, folder[2].substr(0, end)};
}

}  // namespace breakroom
