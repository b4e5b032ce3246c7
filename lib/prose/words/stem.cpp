#include "lib/prose/words/stem.h"

#include <libstemmer.h>

#include <algorithm>
#include <iterator>
#include <memory>
#include <new>
#include <set>
#include <sstream>

namespace breakroom::words {
namespace {

using Stemmer = std::unique_ptr<sb_stemmer, decltype(&sb_stemmer_delete)>;

// The list leaves out words that are also names or nouns, such as "will" and "can".
constexpr const char* kCommonWords =
    "a about an and are as at be been but by did do does for from had has have he her him his how "
    "i if in into is it its me my no not of on or our she so than that the their them then there "
    "these they this those to too us was we were what when where which who why with you your "
    "а без бы был была были было в во вот вы да для до его ее если же за и из или им их к как ко "
    "ли меня мне мы на нас не нет ни но ну о об он она они от по при с со так там то тут ты у уже "
    "что чтобы это я";

bool is_all_ascii(const std::string& key) {
  return std::ranges::all_of(key, [](unsigned char byte) { return byte < 0x80; });
}

// The stemmer leaves the s on RSUs, KPIs and L5s, takes it off "alias", and does not know "women".
std::set<std::string> guess_english_stems(const std::string& key) {
  static const std::set<std::string> no_plurals{"bus", "gas", "news", "plus", "thus", "yes"};
  std::set<std::string> stems{stem(key)};
  const auto add = [&](const std::string& form) {
    if (!is_common(form)) stems.insert(stem(form));
  };
  const std::string start = key.substr(0, key.size() - std::min<std::size_t>(key.size(), 2));
  if (key.ends_with("man") || key.ends_with("men"))
    add(start + (key.ends_with("an") ? "en" : "an"));
  if (key.ends_with("as") || key.ends_with("us")) add(key + "es");
  if (key.ends_with("ases") || key.ends_with("uses")) add(start);

  const std::string plural = key.ends_with('s') ? key : key + "s";
  const std::string singular = plural.substr(0, plural.size() - 1);
  if (singular.size() >= 2 && singular.front() >= 'a' && !singular.ends_with('s') &&
      stem(plural) == plural && !is_common(singular) && !is_common(plural) &&
      !no_plurals.contains(plural)) {
    stems.insert({stem(singular), plural});
  }
  return stems;
}

// A Russian letter has two bytes.
bool ends_in_consonant(std::string_view word) {
  return word.size() >= 2 &&
         std::string_view("бвгджзклмнпрстфхцчшщ").find(word.substr(word.size() - 2)) !=
             std::string_view::npos;
}

// The stemmer takes the end of "коммит" for a verb's, but not that of "коммита". And "удаленок" has
// a vowel that "удаленка" lacks.
std::set<std::string> guess_russian_stems(const std::string& key) {
  static const std::set<std::string> noun_endings{"а",  "у",  "е",  "ы",   "и", "ом",
                                                  "ой", "ов", "ам", "ами", "ах"};
  const std::string first = stem(key);
  const bool is_declined =
      key.starts_with(first) && noun_endings.contains(key.substr(first.size()));
  const std::string& bare = is_declined ? first : key;
  std::set<std::string> stems{first};
  if (ends_in_consonant(key)) stems.insert(key);  // Иванов and Иванова.
  if (!ends_in_consonant(bare)) return stems;
  stems.insert({bare, stem(bare)});
  if (bare.size() < 10 || !bare.ends_with("к")) return stems;
  const std::string start = bare.substr(0, bare.size() - 2);
  if (ends_in_consonant(start)) {
    stems.insert(start + (start.ends_with("ч") || start.ends_with("ш") || start.ends_with("ж")
                              ? "ек"
                              : "ок"));
  } else if (start.ends_with("о") || start.ends_with("е")) {
    stems.insert(start.substr(0, start.size() - 2) + "к");
  }
  return stems;
}

}  // namespace

std::string stem(const std::string& key) {
  thread_local const Stemmer english(sb_stemmer_new("english", nullptr), sb_stemmer_delete);
  thread_local const Stemmer russian(sb_stemmer_new("russian", nullptr), sb_stemmer_delete);
  sb_stemmer* stemmer = (is_all_ascii(key) ? english : russian).get();
  const sb_symbol* stemmed = sb_stemmer_stem(
      stemmer, reinterpret_cast<const sb_symbol*>(key.data()), static_cast<int>(key.size()));
  if (stemmed == nullptr) throw std::bad_alloc();
  const int size = sb_stemmer_length(stemmer);
  return size == 0 ? key : std::string(stemmed, stemmed + size);
}

std::set<std::string> guess_stems(const std::string& key) {
  return is_all_ascii(key) ? guess_english_stems(key) : guess_russian_stems(key);
}

bool is_common(const std::string& key) {
  static const auto common = [] {
    std::istringstream list(kCommonWords);
    return std::set<std::string>(std::istream_iterator<std::string>(list), {});
  }();
  return common.contains(key);
}

}  // namespace breakroom::words
