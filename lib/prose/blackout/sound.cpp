#include "lib/prose/blackout/sound.h"

#include <algorithm>
#include <span>
#include <utility>

#include "lib/prose/text/text.h"

namespace breakroom::blackout {
namespace {

using Spelling = std::pair<std::string_view, std::string_view>;

// Applied in order. Cyrillic turns Latin, and then the ways to spell one sound in an address meet.
constexpr Spelling kSpellings[] = {
    {"а", "a"},  {"б", "b"},  {"в", "v"},  {"г", "g"},  {"д", "d"},  {"е", "e"},    {"ё", "e"},
    {"ж", "zh"}, {"з", "z"},  {"и", "i"},  {"й", "i"},  {"к", "k"},  {"л", "l"},    {"м", "m"},
    {"н", "n"},  {"о", "o"},  {"п", "p"},  {"р", "r"},  {"с", "s"},  {"т", "t"},    {"у", "u"},
    {"ф", "f"},  {"х", "h"},  {"ц", "ts"}, {"ч", "ch"}, {"ш", "sh"}, {"щ", "shch"}, {"ъ", ""},
    {"ы", "i"},  {"ь", ""},   {"э", "e"},  {"ю", "iu"}, {"я", "ia"}, {"kh", "h"},   {"x", "ks"},
    {"y", "i"},  {"ii", "i"}, {"ue", "u"}, {"oe", "o"}, {"ae", "a"}, {"'", ""}};

// Julia, Yelena, Pyotr, Alexander and Kuznetzov. Between Latin names these would make Ian of Jan.
constexpr Spelling kRomanizations[] = {{"j", "i"},        {"w", "v"},      {"ph", "f"}, {"ff", "v"},
                                       {"tz", "ts"},      {"sch", "shch"}, {"ie", "e"}, {"io", "e"},
                                       {"ander", "andr"}, {"ct", "kt"}};

constexpr std::string_view kEndings = " a e i o u ia iu oi ei om em im ih aia uiu ogo omu ";

std::string respelt(std::string word, std::span<const Spelling> spellings) {
  for (const auto& [from, to] : spellings) {
    for (auto at = word.find(from); at != std::string::npos; at = word.find(from, at + to.size()))
      word.replace(at, from.size(), to);
  }
  return word;
}

}  // namespace

std::string sound_of(std::string key) {
  std::erase_if(key, [](char byte) { return byte >= '0' && byte <= '9'; });
  return respelt(std::move(key), kSpellings);
}

bool is_form_of(std::string word, std::string name) {
  constexpr std::size_t kShortestStem = 3;
  word = respelt(std::move(word), kRomanizations);
  name = respelt(std::move(name), kRomanizations);
  if (word == name) return true;
  name.erase(name.find_last_not_of("ai") + 1);
  if (name.ends_with('o')) name.pop_back();  // Толстой, Толстого.
  // Павел, Павла. Кравец, Кравцу.
  if (name.ends_with("vel") || name.ends_with("ets")) name.erase(name.rfind('e'), 1);
  return name.size() >= kShortestStem && word.starts_with(name) &&
         text::is_listed(word.substr(name.size()), kEndings);
}

}  // namespace breakroom::blackout
