#include "lib/prose/blackout/near.h"

#include <algorithm>
#include <iterator>
#include <set>

#include "lib/prose/blackout/readings.h"
#include "lib/prose/text/characters.h"
#include "lib/prose/text/text.h"
#include "lib/prose/words/pattern.h"
#include "lib/prose/words/stem.h"

namespace breakroom::blackout {
namespace {

using words::Word;

constexpr std::size_t kContextWords = 6;
constexpr std::size_t kLongestEnding = 3;

bool is_near(const Word& word, const Word& part) {
  if (word.reads_as(part)) return true;
  const std::u32string typed = text::decode(part.key);
  const std::u32string seen = text::decode(word.key);
  if (typed.size() < 3 || words::is_common(word.key)) return false;
  if (typed.size() > 3 && seen.find(typed) != std::u32string::npos) return true;
  const std::size_t head = std::ranges::mismatch(typed, seen).in1 - typed.begin();
  const std::size_t tail =
      std::mismatch(typed.rbegin(), typed.rend(), seen.rbegin(), seen.rend()).first -
      typed.rbegin();
  const bool has_other_ending = head >= std::max<std::size_t>(3, typed.size() - 2) &&
                                seen.size() <= typed.size() + kLongestEnding;
  const bool is_mistyped =
      typed.size() > 3 && head + tail + 1 >= std::max(typed.size(), seen.size());
  return has_other_ending || is_mistyped ||
         (head > 1 && words::stem(word.key) == words::stem(part.key));
}

// Runs of words that are near the name's, each of no more words than the name.
std::vector<std::span<const Word>> near_runs(std::span<const Word> text, std::string_view name) {
  std::vector<Word> parts = words::split(name);
  std::erase_if(parts, [](const Word& part) { return part.is_sign(); });
  const auto is_near_any = [&](std::size_t at) {
    return at < text.size() && !text[at].is_sign() &&
           std::ranges::any_of(parts, [&](const Word& part) { return is_near(text[at], part); });
  };
  std::vector<std::span<const Word>> runs;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (!is_near_any(at)) continue;
    const std::size_t first = at;
    for (std::size_t count = 1; count < parts.size(); ++count) {
      const bool has_joint = at + 2 < text.size() && text[at + 1].is_sign() &&
                             !text[at + 1].follows_space && !text[at + 2].follows_space;
      const std::size_t next = at + (has_joint ? 2 : 1);
      if (!is_near_any(next)) break;
      at = next;
    }
    // An initial by itself is no name.
    if (at > first || text::length(text[first].key) > 1)
      runs.push_back(text.subspan(first, at + 1 - first));
  }
  return runs;
}

std::vector<NearMatch> near_matches_in(std::string_view plain, std::string_view name,
                                       std::set<std::string>& known) {
  const std::vector<Word> text = words::split(plain);
  std::vector<std::span<const Word>> runs = words::Pattern(name).find_in(text);
  std::vector<bool> is_exact(text.size());
  for (const auto run : runs)
    std::fill_n(is_exact.begin() + (run.data() - text.data()), run.size(), true);
  for (const auto run : near_runs(text, name)) {
    const std::size_t first = run.data() - text.data();
    if (!is_exact[first] || !is_exact[first + run.size() - 1]) runs.push_back(run);
  }

  std::vector<NearMatch> matches;
  for (const auto run : runs) {
    const text::Span span{run.front().begin, run.back().end};
    std::string spelling = text::clean_line(span.of(plain));
    if (!known.insert(words::Pattern(spelling).str()).second) continue;
    const std::size_t first = run.data() - text.data();
    const std::size_t from = first - std::min(first, kContextWords);
    const std::size_t to = std::min(text.size(), first + run.size() + kContextWords) - 1;
    matches.push_back({std::string(text::Span{text[from].begin, span.begin}.of(plain)),
                       std::move(spelling),
                       std::string(text::Span{span.end, text[to].end}.of(plain))});
  }
  return matches;
}

}  // namespace

std::vector<NearMatch> find_near(std::string_view plain, std::string_view name) {
  std::vector<NearMatch> matches;
  std::set<std::string> known;
  for (const std::string& form : decoded_forms(plain))
    std::ranges::move(near_matches_in(form, name, known), std::back_inserter(matches));
  return matches;
}

}  // namespace breakroom::blackout
