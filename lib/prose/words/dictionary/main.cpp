// Reads what `list-forms` prints, and writes the file of format.h.
#include <algorithm>
#include <boost/algorithm/string.hpp>
#include <iostream>
#include <iterator>
#include <map>
#include <set>
#include <sstream>
#include <unordered_map>
#include <vector>

#include "lib/prose/words/dictionary/format.h"
#include "lib/prose/words/stem.h"

namespace breakroom::words::dictionary {
namespace {

using Words = std::set<std::string>;
using FormsByWord = std::unordered_map<std::string, Words>;

FormsByWord read_forms(std::istream& in) {
  FormsByWord forms;
  for (std::string line; std::getline(in, line);) {
    if (line.find_first_of("-_'.") != std::string::npos) continue;
    std::istringstream words(boost::replace_all_copy(line, "ё", "е"));
    const std::vector<std::string> all(std::istream_iterator<std::string>(words), {});
    if (!all.empty()) forms[all[0]].insert(all.begin(), all.end());
  }
  return forms;
}

// No dictionary says that "весел" is a form of "весло". Each of these letters has two bytes.
void add_forms_with_fleeting_vowel(FormsByWord& forms) {
  for (const auto& [word, own_forms] : forms) {
    if (own_forms.size() > 1 || word.size() < 8) continue;
    const std::string start = word.substr(0, word.size() - 4);
    const std::string last = word.substr(word.size() - 2);
    if (!word.ends_with("о" + last) && !word.ends_with("е" + last)) continue;
    for (const char* sign : {"", "ь", "й"}) {
      for (const char* ending : {"а", "о", "е", "ы", "и"}) {
        const auto noun = forms.find(std::string(start).append(sign).append(last).append(ending));
        if (noun != forms.end() && noun->second.size() > 1) noun->second.insert(word);
      }
    }
  }
}

// With these, "pays" finds "paid" too.
void add_regular_english_forms(FormsByWord& forms) {
  for (auto& [word, own_forms] : forms) {
    const std::string bare = word.ends_with('e') ? word.substr(0, word.size() - 1) : word;
    for (const std::string& form : {word + "s", word + "es", bare + "ing"}) {
      if (stem(form) == stem(word)) own_forms.insert(form);
    }
  }
}

bool is_russian_noun(const Words& forms) {
  return std::ranges::any_of(
      forms, [](const std::string& form) { return form.ends_with("ах") || form.ends_with("ях"); });
}

// A form finds the stems of all its words' forms. But "дело" is first of all a noun, and must not
// find the noun "день" by way of the verb "деть" and its "дену".
FormsByWord stems_by_form(const FormsByWord& forms) {
  Words noun_forms;
  Words noun_stems;
  for (const auto& [word, own_forms] : forms) {
    if (!is_russian_noun(own_forms)) continue;
    noun_forms.insert(own_forms.begin(), own_forms.end());
    noun_stems.insert(stem(word));
  }
  FormsByWord found;
  for (const auto& [word, own_forms] : forms) {
    const bool is_noun = is_russian_noun(own_forms);
    Words stems;
    for (const std::string& form : own_forms) {
      if (!is_common(form)) stems.insert(stem(form));
    }
    for (const std::string& form : own_forms) {
      const bool spares_nouns = !is_noun && form != word && noun_forms.contains(form);
      Words& wanted = found[form];
      wanted.insert(stem(form));
      // An English word's regular forms are not listed, and "Кузнецов" is a name too.
      if (form.back() >= 'a' && form.back() <= 'z') wanted.merge(guess_stems(form));
      if (is_noun && (form.ends_with("ов") || form.ends_with("ев"))) wanted.insert(form);
      std::ranges::copy_if(
          stems, std::inserter(wanted, wanted.end()),
          [&](const std::string& part) { return !spares_nouns || !noun_stems.contains(part); });
    }
  }
  return found;
}

void write(const FormsByWord& stems_of, std::ostream& out) {
  std::map<Entry, std::string> by_hash;
  for (const auto& [form, stems] : stems_of) {
    if (stems != guess_stems(form)) by_hash[hash_of(form)] = boost::join(stems, " ") + "\n";
  }
  std::vector<Entry> entries{by_hash.size()};
  std::map<std::string, Entry> starts;
  std::string lines;
  for (const auto& [hash, line] : by_hash) {
    if (starts.emplace(line, lines.size()).second) lines += line;
    entries.push_back(hash | starts[line]);
  }
  if (lines.size() > kLineBits) throw std::length_error("too many stems");
  out.write(reinterpret_cast<const char*>(entries.data()),
            static_cast<std::streamsize>(entries.size() * sizeof(Entry)));
  out << lines;
}

}  // namespace
}  // namespace breakroom::words::dictionary

int main() try {
  using namespace breakroom::words::dictionary;
  std::ios::sync_with_stdio(false);
  FormsByWord forms = read_forms(std::cin);
  add_forms_with_fleeting_vowel(forms);
  add_regular_english_forms(forms);
  write(stems_by_form(forms), std::cout);
  return std::cout.flush() ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
