#include "lib/prose/markup/markers.h"

#include "lib/prose/markup/ascii.h"
#include "lib/prose/text/characters.h"

namespace breakroom::markup {
namespace {

bool ends_operand(char32_t c) {
  return is_alphanumeric(c) || is_one_of(c, ")]");
}

// 300*12, x*y, (a+b)*(c+d), 12*ставка.
bool is_product(char32_t before, char32_t after) {
  if (ends_operand(before) && (is_alphanumeric(after) || after == U'(')) return true;
  if (is_digit(before)) return text::is_word_character(after);
  return is_digit(after) && (text::is_word_character(before) || before == U'%');
}

// The selector that ends an emoji draws nothing, but it is no gap.
bool is_gap(char32_t c) {
  return text::draws_nothing(c) && !text::is_invisible(c);
}

}  // namespace

bool is_inside_word(std::string_view line, std::size_t at) {
  const char32_t before = text::character_before(line, at);
  return (text::is_word_character(before) && !text::is_unspaced(before)) ||
         text::is_currency(before);
}

MarkerRoles marker_roles(std::string_view line, std::size_t at, std::size_t size) {
  const char32_t before = text::character_before(line, at);
  const char32_t after = text::character_at(line, at + size);
  MarkerRoles roles{.may_open = !text::draws_nothing(after), .may_close = !is_gap(before)};
  if (is_inside_word(line, at) && is_one_of(after, ",.")) roles.may_open = false;  // $1**,***
  if (line[at] != '*') return size > 1 ? roles : MarkerRoles{};
  if (before == U'/' && after == U'/') return {};  // src/**/main.c

  if (size == 1) {
    if (is_product(before, after) || after == U'\u20E3') return {};  // The last is a keycap.
    const bool before_extension =
        after == U'.' && is_alphanumeric(text::character_at(line, at + 2));
    if (before_extension || is_one_of(before, "/\\")) roles.may_open = false;
    if (before_extension && !text::is_word_character(before)) roles.may_close = false;
    // (char*)p, and f(*a,*b).
    if (text::is_word_character(before) && is_one_of(after, "),>].")) roles.may_open = false;
    if (is_one_of(before, "([,=") && text::is_word_character(after)) roles.may_close = false;
  } else if (size == 2 && ends_operand(before) && is_digit(after)) {  // x**2
    roles.may_open = false;
    roles.may_close = !is_digit(before);
  }
  return roles;
}

}  // namespace breakroom::markup
