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

}  // namespace

std::string stem(const std::string& key) {
  thread_local const Stemmer english(sb_stemmer_new("english", nullptr), sb_stemmer_delete);
  thread_local const Stemmer russian(sb_stemmer_new("russian", nullptr), sb_stemmer_delete);
  const bool is_ascii = std::ranges::all_of(key, [](unsigned char byte) { return byte < 0x80; });
  sb_stemmer* stemmer = (is_ascii ? english : russian).get();
  const sb_symbol* stemmed = sb_stemmer_stem(
      stemmer, reinterpret_cast<const sb_symbol*>(key.data()), static_cast<int>(key.size()));
  if (stemmed == nullptr) throw std::bad_alloc();
  const int size = sb_stemmer_length(stemmer);
  return size == 0 ? key : std::string(stemmed, stemmed + size);
}

bool is_common(const std::string& key) {
  static const auto common = [] {
    std::istringstream list(kCommonWords);
    return std::set<std::string>(std::istream_iterator<std::string>(list), {});
  }();
  return common.contains(key);
}

}  // namespace breakroom::words
