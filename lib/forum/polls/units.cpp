#include "lib/forum/polls/units.h"

#include <algorithm>

#include "lib/prose/text/numerals.h"
#include "lib/prose/text/text.h"

namespace breakroom::polls {
namespace {

// What ICU's currencies lack.
constexpr std::string_view kUnits =
    " % bucks quid rmb rs tl р руб евро грн тг 円 元 块 원 تومان درهم บาท đ ";

constexpr std::string_view kDinars = " kwd kd bhd bd jod jd omr tnd dt lyd ";

struct Factor {
  double factor;
  std::string_view words;
};

constexpr Factor kMultipliers[] = {
    {1e1, "十 십"},
    {1e2, "hundred 百 백"},
    {1e3,
     "k thousand grand tsd tausend teur tkr mille tys tis bin ribu rb к т тр тыс тысяч тысяча "
     "тысячи тис тисяч 千 천 ألف الف آلاف هزار हजार हज़ार"},
    {1e4, "万 萬 만 w"},
    {1e5, "l lakh lakhs lac lacs lpa लाख"},
    {1e6,
     "m mm mn mln mio million millions millionen millón millones milhão milhões juta jt triệu tr м "
     "млн миллион миллиона "
     "миллионов مليون میلیون"},
    {1e7, "cr crore crores करोड़"},
    {1e8, "億 亿 억"},
    {1e9, "b bn billion mrd tỷ млрд میلیارد"}};

// "mil" is a thousand in Madrid and a million in Chicago. The others are also currencies' signs.
constexpr std::string_view kDoubtfulWords = " mil t g e ";

bool is_latin_letter(char c) {
  return c >= 'a' && c <= 'z';
}

}  // namespace

Multiplier leading_multiplier(std::string_view words) {
  Multiplier best;
  for (const auto& [factor, list] : kMultipliers) {
    for (const std::string& word : text::split(std::string(list), " ")) {
      if (!words.starts_with(word) || word.size() <= best.length) continue;
      // "keur" is a thousand euros, but "min" is no million.
      const std::string_view rest = words.substr(word.size());
      if (rest.empty() || !is_latin_letter(word.back()) || !is_latin_letter(rest[0]) ||
          text::is_currency_code(rest))
        best = {word.size(), factor, rest.empty() && text::is_listed(word, " l т w ")};
    }
  }
  return best;
}

bool is_unit(std::string_view words) {
  return std::ranges::all_of(text::split(std::string(words), " ./"), [](const std::string& word) {
    return leading_multiplier(word).length < word.size() &&
           !text::is_listed(word, kDoubtfulWords) &&
           (text::is_listed(word, kUnits) || text::is_listed(word, kDinars) ||
            text::names_currency(word));
  });
}

bool names_percentage(std::string_view line) {
  return line.find('%') != std::string_view::npos;
}

bool names_dinars(std::string_view line) {
  return std::ranges::any_of(
      text::split(std::string(line), " .,0123456789"),
      [](const std::string& word) { return text::is_listed(word, kDinars); });
}

}  // namespace breakroom::polls
