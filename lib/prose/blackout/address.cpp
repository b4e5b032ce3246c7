#include "lib/prose/blackout/address.h"

#include <algorithm>
#include <set>
#include <vector>

#include "lib/prose/blackout/readings.h"
#include "lib/prose/blackout/sound.h"
#include "lib/prose/text/characters.h"
#include "lib/prose/text/properties.h"
#include "lib/prose/text/text.h"
#include "lib/prose/words/pattern.h"
#include "lib/prose/words/stem.h"

namespace breakroom::blackout {
namespace {

using text::is_listed;
using words::Word;

constexpr std::size_t kShortestName = 3;

constexpr std::string_view kNoNames =
    " admin and contact dev ext hr info it mail new office sales support team "
    "test the user work ";
constexpr std::string_view kParticles = " da de del den der di la le van von ";
// Names that are far more often words.
constexpr std::string_view kAlsoWords =
    " art bell best bill black bond brown can case chase cook cross dawn day faith field frank "
    "good grace grant gray green grey hall hill hope hunt joy king lane law long love low mark "
    "max miles page park pat power price ray read rice rich rob rose sharp short small stone "
    "strong sue summer ward west white will wood young вера любовь мир надежда роман ";
constexpr std::string_view kMonths =
    " jan january feb february mar march apr april may jun june jul july aug august sep sept "
    "september oct october nov november dec december мая марта ";
constexpr std::string_view kBeforeMonths =
    " by early every for from in last late mid next of since this through till until ";
constexpr std::string_view kSignOffs =
    " best br cheers regards sincerely thanks thx yours спасибо уважением ";

struct Name : text::Span {
  std::string key;
  std::string sound;
  bool is_capitalized = false;
  bool is_number = false;

  bool is_initial() const { return !is_number && text::length(key) == 1; }
  bool is_cyrillic() const {
    return text::property(text::character_at(key, 0), UCHAR_SCRIPT) == USCRIPT_CYRILLIC;
  }
  bool sounds_as(const std::string& name) const {
    return sound == name || (is_cyrillic() && is_form_of(sound, name));
  }
};

// The O and the Connor of O'Connor make one.
std::vector<Name> names_among(const std::vector<Word>& all, std::string_view text) {
  std::vector<Name> names;
  for (const Word& word : all) {
    if (word.is_sign()) continue;
    const bool is_capitalized = text::has(text::character_at(text, word.begin), UCHAR_UPPERCASE);
    if (!names.empty() && names.back().is_initial() && word.key.size() > 2 && !word.follows_space &&
        (&word - 1)->key == "'") {
      names.back().end = word.end;
      names.back().key += word.key;
      names.back().sound = sound_of(names.back().key);
    } else {
      names.push_back({{word.begin, word.end},
                       word.key,
                       sound_of(word.key),
                       is_capitalized,
                       word.kind == Word::Kind::kNumber});
    }
  }
  return names;
}

// The names in the part of an address before its @.
struct Mailbox {
  explicit Mailbox(std::string_view local) {
    for (const Name& part : names_among(words::split(local), local)) {
      joined += part.sound;
      if (part.sound.size() > 1 && !is_listed(part.key, kNoNames) &&
          !is_listed(part.key, kParticles))
        parts.push_back(part.sound);
    }
    if (parts.size() != 1 || parts[0] != joined || joined.size() <= kShortestName + 1) return;
    guesses = {joined.substr(1), joined.substr(0, joined.size() - 1)};
    if (joined.size() > 7)
      guesses.insert(guesses.end(), {joined.substr(2), joined.substr(0, joined.size() - 2)});
  }

  // Returns true if the mailbox is a whole word of these, and the others or their initials. A word
  // in the middle may be left out. Either end may come first.
  bool is_spelt_by(std::span<const Name> names) const {
    std::vector<std::string> rests{""};  // The ways to spell all but the last name.
    for (const Name& name : names.first(names.size() - 1)) {
      std::vector<std::string> longer = &name == names.data() ? std::vector<std::string>() : rests;
      for (const std::string& rest : rests)
        longer.insert(longer.end(), {rest + name.sound, rest + name.sound.substr(0, 1)});
      rests = std::move(longer);
    }
    const Name& last = names.back();
    const std::string initial = last.sound.substr(0, 1);
    const auto spells = [&](const std::string& rest) {
      const auto is_with = [&](const std::string& other) {
        return joined == rest + other || joined == other + rest;
      };
      return is_with(last.sound) || (rest.size() >= kShortestName && is_with(initial));
    };
    return std::ranges::any_of(rests, spells);
  }

  std::string joined;
  std::vector<std::string> parts;
  std::vector<std::string> guesses;  // For jsmith, what is left without an initial or two.
};

// Without capitals only two words that are no ordinary ones: not "the price" for tprice.
bool may_be_name(std::span<const Name> run, const Mailbox& mailbox) {
  const bool has_capitals = run.front().is_capitalized && run.back().is_capitalized;
  const auto is_ordinary = [&](const Name& word) {
    if (words::is_common(word.key)) return !word.is_initial() || !has_capitals;
    return !has_capitals && is_listed(word.key, kAlsoWords);
  };
  return !is_ordinary(run.front()) && !is_ordinary(run.back()) &&
         mailbox.joined.size() >= kShortestName + (has_capitals ? 0 : 1) &&
         (has_capitals || run.size() == 2);
}

// The words of a text, and what their places say of them.
class Wording {
 public:
  Wording(std::string_view text, std::vector<Name> names) : text_(text), names_(std::move(names)) {}

  const std::vector<Name>& names() const { return names_; }

  // How many words from `at` on spell the whole mailbox, as "Kate M. Williams" does, or 0.
  std::size_t full_name(std::size_t at, const Mailbox& mailbox) const {
    constexpr std::size_t kMostWords = 4;
    for (std::size_t count = 2; count <= kMostWords && at + count <= names_.size(); ++count) {
      const std::span<const Name> run(&names_[at], count);
      if (run.front().sound.empty() || run.back().sound.empty()) break;
      if (may_be_name(run, mailbox) && mailbox.is_spelt_by(run)) return count;
      const Name& middle = run.back();
      if (!middle.is_capitalized && !is_listed(middle.key, kParticles)) break;
    }
    return 0;
  }

  bool is_name_in(std::size_t at, const Mailbox& mailbox) const {
    const Name& word = names_[at];
    const auto is_it = [&](const std::string& name) { return word.sounds_as(name); };
    const bool is_part = std::ranges::any_of(mailbox.parts, is_it) ||
                         (mailbox.parts.size() > 1 && word.sound == mailbox.joined);
    if (!is_part && !(word.is_capitalized && std::ranges::any_of(mailbox.guesses, is_it)))
      return false;
    if (is_listed(word.key, kMonths) && is_listed(word_at(at + 1).key, kMonths)) return false;
    if (is_signature(at)) return true;
    if (word.sound.size() < kShortestName || is_date(at)) return false;
    // Tom and Sam sound as Russian words do.
    const bool is_short_russian = word.is_cyrillic() && word.sound.size() == kShortestName;
    if (is_listed(word.key, kAlsoWords) || is_listed(word.key, kMonths) || is_short_russian)
      return stands_out(at);
    // A short stem with another ending is often another word.
    return word.is_capitalized || word.sound.size() > 5 ||
           std::ranges::count(mailbox.parts, word.sound) > 0;
  }

 private:
  const Name& word_at(std::size_t at) const {
    static const Name kNone;
    return at < names_.size() ? names_[at] : kNone;
  }

  // Returns true if the text's start or one of these signs comes before the word.
  bool follows(std::size_t at, const char* signs) const {
    return at == 0 || at >= names_.size() ||
           text::Span{names_[at - 1].end, names_[at].begin}.of(text_).find_first_of(signs) !=
               std::string_view::npos;
  }

  // "Mark" on a line of its own, "Thanks, Mark", "… — Mark" and "Mark here".
  bool is_signature(std::size_t at) const {
    const bool ends_line = follows(word_at(at + 1).is_initial() ? at + 2 : at + 1, "\n");
    const bool follows_dash = at > 0 && text_.substr(0, names_[at].begin).ends_with(" — ");
    const bool is_sentence = names_[at].is_capitalized && follows(at, ".!?");
    const bool stands_apart = follows(at, "\n") || follows_dash || is_sentence ||
                              is_listed(word_at(at - 1).key, kSignOffs);
    return (ends_line && stands_apart) ||
           (names_[at].is_capitalized && follows(at, "\n.!?,") && word_at(at + 1).key == "here");
  }

  // Jan-Mar, 5 Jan, Dec and Jan, in May.
  bool is_date(std::size_t at) const {
    if (!is_listed(names_[at].key, kMonths)) return false;
    const auto is_month = [&](std::size_t other) { return is_listed(word_at(other).key, kMonths); };
    return word_at(at - 1).is_number || word_at(at + 1).is_number || is_month(at - 2) ||
           is_month(at - 1) || is_month(at + 1) || is_month(at + 2) ||
           is_listed(word_at(at - 1).key, kBeforeMonths);
  }

  // It has a capital that neither a sentence's start nor a heading or a longer name explains.
  bool stands_out(std::size_t at) const {
    return names_[at].is_capitalized && !follows(at, "\n.!?:\"") &&
           (!word_at(at + 1).is_capitalized || word_at(at + 1).is_initial() ||
            follows(at + 1, "\n.!?,"));
  }

  std::string_view text_;
  std::vector<Name> names_;
};

}  // namespace

std::vector<std::string> find_owner(std::string_view plain, std::string_view address) {
  const std::string decoded = decoded_forms(plain).front();
  std::vector<std::string> spellings;
  std::set<std::string> seen;
  const auto add = [&](const text::Span& first, const text::Span& last) {
    std::string spelling(decoded.substr(first.begin, last.end - first.begin));
    if (seen.insert(text::fold(spelling)).second) spellings.push_back(std::move(spelling));
  };
  std::vector<Word> all = words::split(decoded);
  std::set<std::size_t> in_addresses;
  for (const auto& match : words::Pattern(address).find_in(all)) {
    add(match.front(), match.back());
    for (const auto& word : match) in_addresses.insert(word.begin);
  }
  std::erase_if(all, [&](const Word& word) { return in_addresses.contains(word.begin); });

  const std::string_view local = address.substr(0, address.rfind('@'));
  const Mailbox mailbox(local);
  const Wording wording(decoded, names_among(all, decoded));
  const std::vector<Name>& names = wording.names();
  // A login such as ab123 is no name, but is as telling.
  const std::string login =
      local.find_first_of("0123456789") == local.npos ? "" : text::fold(local);
  for (std::size_t at = 0, count = 0; at < names.size(); at += std::max<std::size_t>(count, 1)) {
    count = wording.full_name(at, mailbox);
    if (count == 0 && (wording.is_name_in(at, mailbox) ||
                       (names[at].key == login && login.size() > kShortestName))) {
      const Name* next = at + 1 < names.size() ? &names[at + 1] : nullptr;
      const bool has_second = next != nullptr && next->begin == names[at].end + 1 &&
                              decoded[names[at].end] == ' ' && wording.is_name_in(at + 1, mailbox);
      count = has_second ? 2 : 1;
    }
    if (count > 0) add(names[at], names[at + count - 1]);
  }
  return spellings;
}

}  // namespace breakroom::blackout
