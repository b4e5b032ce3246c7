// From typed text to the source that is stored.
#include "lib/prose/markup/blocks.h"
#include "lib/prose/markup/links/clean.h"
#include "lib/prose/markup/markup.h"
#include "lib/prose/markup/tokens.h"
#include "lib/prose/text/characters.h"
#include "lib/prose/text/look_alikes.h"
#include "lib/prose/text/text.h"

namespace breakroom::markup {
namespace {

// Of several spaces the first stays, since Japanese has a wide one of its own.
void append_with_single_spaces(std::string& result, std::string_view prose) {
  bool follows_space = false;
  for (std::size_t begin = 0, end = 0; begin < prose.size(); begin = end) {
    const char32_t c = text::next_character(prose, end);
    const bool is_space = c == U' ' || c == U'\t' || c == U'\u3000';
    if (!is_space || !follows_space) result += c == U'\t' ? " " : prose.substr(begin, end - begin);
    follows_space = is_space;
  }
}

// The line keeps its indentation and its code, and has no space at its end.
std::string with_single_spaces(std::string_view line) {
  std::size_t at = std::min(line.find_first_not_of(" \t"), line.size());
  std::string result(line.substr(0, at));
  for (const Token& token : tokenize(line)) {
    if (token.kind != Token::Kind::kCode) continue;
    append_with_single_spaces(result, {line.data() + at, token.text.data()});
    result += token.text;
    at = token.text.data() + token.text.size() - line.data();
  }
  append_with_single_spaces(result, line.substr(at));
  if (result.ends_with("\u3000")) result.resize(result.size() - 3);
  if (result.ends_with(' ')) result.pop_back();
  return result;
}

template <class Change>
std::string change_parts(std::string_view source, const Change& change) {
  std::string result;
  const char* copied = source.data();
  for (const Part& part : split_parts(source)) {
    result.append(copied, part.text.data()).append(change(part));
    copied = part.text.data() + part.text.size();
  }
  return result.append(copied, source.data() + source.size());
}

// Part by part, so that no link runs on into the next cell.
std::string without_marks_in(const Part& part) {
  const std::string text = text::without_look_alikes(clean_links(part.text));
  return part.kind == Part::Kind::kFence ? text : with_single_spaces(text);
}

}  // namespace

// Invisible marks go first, as one could hide a parameter's name. It repeats, as a mark's removal
// can lay another bare.
std::string to_source(std::string_view typed) {
  constexpr int kMostRounds = 8;
  std::string source = text::clean(typed);
  for (int round = 0; round < kMostRounds; ++round) {
    const std::string cleaner = change_parts(source, without_marks_in);
    if (cleaner == source) break;
    source = text::clean(cleaner);
  }
  return source;
}

std::string change_links_of(std::string_view source,
                            const std::function<std::string(std::string_view link)>& change) {
  return change_parts(source, [&](const Part& part) { return change_links(part.text, change); });
}

}  // namespace breakroom::markup
