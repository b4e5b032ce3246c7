#include "lib/prose/blackout/address.h"

#include <algorithm>
#include <set>
#include <utility>
#include <vector>

#include "lib/prose/blackout/readings.h"
#include "lib/prose/text/text.h"
#include "lib/prose/words/pattern.h"

namespace breakroom::blackout {
namespace {

constexpr std::size_t kShortestName = 3;

// Applied in order. Cyrillic turns Latin, and then the ways to spell one sound in an address meet.
constexpr std::pair<std::string_view, std::string_view> kSpellings[] = {
    {"а", "a"},  {"б", "b"},  {"в", "v"},  {"г", "g"},  {"д", "d"},  {"е", "e"},    {"ё", "e"},
    {"ж", "zh"}, {"з", "z"},  {"и", "i"},  {"й", "i"},  {"к", "k"},  {"л", "l"},    {"м", "m"},
    {"н", "n"},  {"о", "o"},  {"п", "p"},  {"р", "r"},  {"с", "s"},  {"т", "t"},    {"у", "u"},
    {"ф", "f"},  {"х", "h"},  {"ц", "ts"}, {"ч", "ch"}, {"ш", "sh"}, {"щ", "shch"}, {"ъ", ""},
    {"ы", "i"},  {"ь", ""},   {"э", "e"},  {"ю", "iu"}, {"я", "ia"}, {"kh", "h"},   {"x", "ks"},
    {"y", "i"},  {"ii", "i"}, {"ue", "u"}, {"oe", "o"}, {"ae", "a"}, {"'", ""}};

// Alone, these are far more often words than names.
const std::set<std::string> kCommonWords{
    "admin", "and",  "art", "bill",  "brown", "can",    "contact", "day",  "del",   "den",
    "der",   "dev",  "ext", "frank", "good",  "grant",  "green",   "hope", "info",  "long",
    "mail",  "mark", "max", "may",   "new",   "office", "page",    "rich", "sales", "support",
    "team",  "test", "the", "user",  "van",   "von",    "white",   "will", "work",  "young"};

struct Name : text::Span {
  std::string key;
  std::string sound;
};

std::string sound_of(std::string key) {
  std::erase_if(key, [](char byte) { return byte >= '0' && byte <= '9'; });
  for (const auto& [from, to] : kSpellings) {
    for (auto at = key.find(from); at != std::string::npos; at = key.find(from, at + to.size()))
      key.replace(at, from.size(), to);
  }
  return key;
}

std::vector<Name> names_among(const std::vector<words::Word>& all) {
  std::vector<Name> names;
  for (const words::Word& word : all) {
    if (word.kind != words::Word::Kind::kLetters) continue;
    if (std::string sound = sound_of(word.key); !sound.empty())
      names.push_back({{word.begin, word.end}, word.key, std::move(sound)});
  }
  return names;
}

// Returns true if `joined` is the two names, or one and the other's initial, in either order.
bool are_joined_in(const std::string& joined, const Name& first, const Name& second) {
  const auto spells = [&](const std::string& one, const std::string& other) {
    return joined == one + other || joined == other + one;
  };
  const auto with_initial = [&](const Name& whole, const Name& other) {
    return whole.sound.size() >= kShortestName && spells(whole.sound, other.sound.substr(0, 1));
  };
  return joined.size() > kShortestName &&
         (spells(first.sound, second.sound) || with_initial(first, second) ||
          with_initial(second, first));
}

bool is_name_of(const Name& word, const Name& part) {
  if (part.sound.size() < kShortestName || kCommonWords.contains(part.key) ||
      kCommonWords.contains(word.key)) {
    return false;
  }
  // Russian adds an ending to a name.
  const bool may_have_ending = text::length(word.key) < word.key.size() && part.sound.size() > 4;
  return word.sound.starts_with(part.sound) &&
         word.sound.size() <= part.sound.size() + (may_have_ending ? 2 : 0);
}

}  // namespace

std::vector<std::string> find_owner(std::string_view plain, std::string_view address) {
  const std::string decoded = decoded_forms(plain).front();
  std::vector<std::string> spellings;
  std::set<std::string> seen;
  const auto add = [&](const text::Span& first, const text::Span& last) {
    std::string spelling(decoded.substr(first.begin, last.end - first.begin));
    if (seen.insert(text::fold(spelling)).second) spellings.push_back(std::move(spelling));
  };
  std::vector<words::Word> all = words::split(decoded);
  std::set<std::size_t> in_addresses;
  for (const auto& match : words::Pattern(address).find_in(all)) {
    add(match.front(), match.back());
    for (const auto& word : match) in_addresses.insert(word.begin);
  }
  std::erase_if(all, [&](const words::Word& word) { return in_addresses.contains(word.begin); });

  const std::vector<Name> parts = names_among(words::split(address.substr(0, address.rfind('@'))));
  std::string joined;
  for (const Name& part : parts) joined += part.sound;
  const std::vector<Name> names = names_among(all);
  for (std::size_t at = 0; at < names.size(); ++at) {
    const Name& word = names[at];
    const auto is_it = [&](const Name& part) { return is_name_of(word, part); };
    if (at + 1 < names.size() && are_joined_in(joined, word, names[at + 1])) {
      add(word, names[++at]);
    } else if (std::ranges::any_of(parts, is_it) || (parts.size() > 1 && word.sound == joined)) {
      add(word, word);
    }
  }
  return spellings;
}

}  // namespace breakroom::blackout
