#include "lib/forum/polls/amount.h"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <cmath>
#include <utility>

#include "lib/prose/fields.h"
#include "lib/prose/text/numerals.h"
#include "lib/prose/text/text.h"

namespace breakroom::polls {
namespace {

constexpr int kMaxAmountLength = 40;
constexpr double kLargestDenominator = 16;
constexpr std::string_view kDigits = "0123456789";
constexpr std::string_view kSeparators = " ,.'/";

// Phones type the first, and Arabic keyboards the next three.
constexpr std::pair<std::string_view, std::string_view> kPlainSigns[] = {
    {"’", "'"}, {"٬", "'"}, {"٫", "."}, {"،", ","}, {"٪", "%"},
    {"⁄", "/"}, {"–", "-"}, {"—", "-"}, {"−", "-"}, {"≈", "~"}};

// What ICU's currencies lack.
constexpr std::string_view kUnits =
    " % percent pct bucks quid rmb rs tl р руб евро грн тг 円 元 块 원 تومان درهم บาท đ ";

struct Multiplier {
  double factor;
  std::string_view words;
};

constexpr Multiplier kMultipliers[] = {
    {1e1, "十 십"},
    {1e2, "hundred 百 백"},
    {1e3,
     "k thousand grand tsd tausend teur tkr mille tys tis bin ribu rb к т тр тыс тысяч тысяча "
     "тысячи тис тисяч 千 천 ألف الف آلاف هزار हजार हज़ार"},
    {1e4, "万 萬 만"},
    {1e5, "l lakh lakhs lac lacs lpa लाख"},
    {1e6,
     "m mm mn mln mio million millions millionen juta jt triệu м млн миллион миллиона "
     "миллионов مليون میلیون"},
    {1e7, "cr crore crores करोड़"},
    {1e8, "億 亿 억"},
    {1e9, "b bn billion mrd tỷ млрд میلیارد"}};

// "mil" is a thousand in Madrid and a million in Chicago. The others are also currencies' signs.
constexpr std::string_view kDoubtfulWords = " mil t g ";

Refusal no_amount() {
  return Refusal(Code::kBadAmount, {{"most", kLargestAmount}});
}

Refusal unknown_word(std::string_view word) {
  return Refusal(Code::kUnknownUnit, {{"words", std::string(text::strip(word))}});
}

bool is_digit_at(std::string_view text, std::size_t at) {
  return at < text.size() && kDigits.find(text[at]) != std::string_view::npos;
}

bool is_latin_letter(char c) {
  return c >= 'a' && c <= 'z';
}

// The longest multiplier that the words start with: its length, and its factor.
std::pair<std::size_t, double> leading_multiplier(std::string_view words) {
  std::pair<std::size_t, double> best{0, 1};
  for (const auto& [factor, list] : kMultipliers) {
    for (const std::string& word : text::split(std::string(list), " ")) {
      if (!words.starts_with(word) || word.size() <= best.first) continue;
      // "keur" is a thousand euros, but "min" is no million.
      const std::string_view rest = words.substr(word.size());
      if (rest.empty() || !is_latin_letter(word.back()) || !is_latin_letter(rest[0]) ||
          text::is_currency_code(rest))
        best = {word.size(), factor};
    }
  }
  return best;
}

// Returns true if the words say only what the amount is in, so that they can be dropped.
bool is_unit(std::string_view words) {
  return std::ranges::all_of(text::split(std::string(words), " ./"), [](const std::string& word) {
    return leading_multiplier(word).first < word.size() && !text::is_listed(word, kDoubtfulWords) &&
           (text::is_listed(word, kUnits) || text::names_currency(word));
  });
}

// Runs of digits, with one separator between each two.
struct Figures {
  // Takes them from the start of `text`.
  explicit Figures(std::string_view& text) {
    for (; !text.empty(); text.remove_prefix(1)) {
      if (is_digit_at(text, 0)) {
        runs.back() += text[0];
      } else if (kSeparators.find(text[0]) != std::string_view::npos && is_digit_at(text, 1)) {
        signs += text[0];
        runs.emplace_back();
      } else {
        break;
      }
    }
  }

  // Returns true if the runs up to `last` are a whole number: 1,234,567, or 12,34,567 as in India.
  bool is_whole_to(std::size_t last) const {
    for (std::size_t place = 1; place <= last; ++place) {
      const std::size_t size = runs[place].size();
      if (signs[place - 1] != signs[0] || (size != 3 && (size != 2 || place == last))) return false;
    }
    return last == 0 || (!runs[0].empty() && runs[0].size() <= 3 && runs[0][0] != '0');
  }

  bool may_end_in_decimals() const {
    return (signs.ends_with('.') || signs.ends_with(',')) &&
           (signs.size() == 1 || signs.back() != signs[0]) && is_whole_to(signs.size() - 1);
  }

  // Reads 1/2 or 2 1/2.
  double fraction() const {
    if ((signs != "/" && signs != " /") || runs[0].empty()) throw no_amount();
    const double numerator = std::stod(runs[runs.size() - 2]);
    const double denominator = std::stod(runs.back());
    if (numerator >= denominator || denominator > kLargestDenominator) throw no_amount();
    return (signs == "/" ? 0 : std::stod(runs[0])) + numerator / denominator;
  }

  // Money has no thousandths, so 185.000 is whole. But 1.250m can be either, and 2.125% is not.
  double value(bool is_multiplied, bool is_percentage) const {
    if (signs.find('/') != std::string::npos) return fraction();
    const bool has_decimals = may_end_in_decimals();
    const bool is_whole = is_whole_to(signs.size()) && !(is_percentage && has_decimals);
    if (!is_whole && !has_decimals) throw no_amount();
    if (is_whole && has_decimals && is_multiplied) throw Refusal(Code::kTwoReadings);
    std::string digits;
    for (const std::string& run : runs) digits += run;
    return std::stod(digits) / (is_whole ? 1 : std::pow(10, std::ssize(runs.back())));
  }

  std::vector<std::string> runs{""};
  std::string signs;
};

// Takes the words up to the next digit from the start of `text`, and gives their multipliers.
std::vector<double> take_multipliers(std::string_view& text) {
  const std::string_view all = text.substr(0, text.find_first_of(kDigits));
  text.remove_prefix(all.size());
  std::vector<double> factors;
  for (std::string_view words = text::strip(all, " ."); !words.empty();) {
    if (text.empty() && is_unit(words)) break;
    const auto [length, factor] = leading_multiplier(words);
    if (length == 0) throw text.empty() ? unknown_word(all) : no_amount();
    factors.push_back(factor);
    words = text::strip(words.substr(length), " .");
  }
  return factors;
}

// An amount can have parts, as "12 lakh 50 thousand" and "1억 2천만" do. A multiplier applies to
// all the smaller parts before it.
double sum_of_parts(std::string_view text) {
  struct Part {
    double value;
    double unit;
  };
  std::vector<Part> parts;
  while (!text.empty()) {
    const Figures figures(text);
    const bool is_percentage = text::strip(text).starts_with('%');
    const std::vector<double> factors = take_multipliers(text);
    // "85k5" can be 85,500.
    if (factors.empty() && (!text.empty() || (!parts.empty() && figures.runs[0].size() < 3 &&
                                              parts.back().unit > 100)))
      throw no_amount();
    Part part{figures.value(!factors.empty(), is_percentage), 1};
    for (const double factor : factors) {
      if (factor <= part.unit) throw no_amount();
      for (; !parts.empty() && parts.back().unit < factor; parts.pop_back()) {
        if (part.value >= parts.back().unit) throw no_amount();
        part.value += parts.back().value;
      }
      part = {part.value * factor, factor};
    }
    if (!parts.empty() && part.value >= parts.back().unit) throw no_amount();
    parts.push_back(part);
  }
  double sum = 0;
  for (const Part& part : parts) sum += part.value;
  return sum;
}

}  // namespace

double checked_amount(std::string_view typed) {
  std::string line =
      text::fold_digits(checked_line(typed, Field::kNumber, kMaxAmountLength, Need::kRequired));
  for (const auto& [sign, plain] : kPlainSigns) boost::replace_all(line, sign, plain);
  boost::replace_all(line, "  ", " ");
  if (line.starts_with("十")) line.insert(0, "1");
  // Prices end so in Germany, Switzerland, India and Sweden.
  for (const char* no_cents : {",-", ".-", "/-", ":-"}) {
    if (const auto at = line.find(no_cents);
        at != std::string::npos && at > 0 && is_digit_at(line, at - 1))
      line.replace(at, 2, " ");
  }
  const std::string_view whole = text::strip(line, " ");
  std::size_t start = whole.find_first_of(kDigits);
  if (start == std::string_view::npos) throw no_amount();
  // The dot belongs to the number in "$.5", and to the currency in "Rs.500".
  const std::string_view point = text::strip(whole.substr(0, start), " $£€+~");
  if (point == "." || point == ",") --start;
  const std::string_view before = text::strip(whole.substr(0, start), " +~");
  if (before.find('-') != std::string_view::npos) throw no_amount();
  if (!is_unit(before)) throw unknown_word(before);
  const double amount = sum_of_parts(whole.substr(start));
  if (amount > static_cast<double>(kLargestAmount)) throw no_amount();
  return amount;
}

}  // namespace breakroom::polls
