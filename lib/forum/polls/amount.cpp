#include "lib/forum/polls/amount.h"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <cmath>
#include <utility>

#include "lib/forum/polls/units.h"
#include "lib/prose/fields.h"
#include "lib/prose/text/characters.h"
#include "lib/prose/text/numerals.h"
#include "lib/prose/text/text.h"

namespace breakroom::polls {
namespace {

constexpr int kMaxAmountLength = 40;
constexpr double kLargestDenominator = 16;
constexpr std::string_view kDigits = "0123456789";
constexpr std::string_view kSeparators = " ,.'/";

// Phones type the first, and Arabic keyboards the next four.
constexpr std::pair<std::string_view, std::string_view> kPlainSigns[] = {
    {"’", "'"},  {"٬", "'"},        {"٫", "."},       {"،", ","},         {"٪", "%"},
    {"⁄", "/"},  {"–", "-"},        {"—", "-"},       {"−", "-"},         {"≈", "~"},
    {"  ", " "}, {"per cent", "%"}, {"percent", "%"}, {"процентов", "%"}, {"процента", "%"}};

Refusal no_amount() {
  return Refusal(Code::kBadAmount, {{"most", kLargestAmount}});
}

Refusal unknown_word(std::string_view word) {
  return Refusal(Code::kUnknownUnit, {{"words", std::string(text::strip(word))}});
}

bool is_digit_at(std::string_view text, std::size_t at) {
  return at < text.size() && kDigits.find(text[at]) != std::string_view::npos;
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

  // Most money has no thousandths, so 185.000 is whole. But 1.250m can be either, and so can
  // 1'500.000. A percentage is never in thousands.
  double value(bool may_have_thousandths, bool is_percentage) const {
    if (signs.find('/') != std::string::npos) return fraction();
    const bool has_decimals = may_end_in_decimals();
    const bool is_whole = is_whole_to(signs.size()) && !(is_percentage && has_decimals);
    if (!is_whole && !has_decimals) throw no_amount();
    const bool has_three_decimals = has_decimals && runs.back().size() == 3 && !is_percentage &&
                                    runs[0].find_first_not_of('0') != std::string::npos;
    if (has_three_decimals && (may_have_thousandths || !is_whole))
      throw Refusal(Code::kTwoReadings);
    std::string digits;
    for (const std::string& run : runs) digits += run;
    return std::stod(digits) / (is_whole ? 1 : std::pow(10, std::ssize(runs.back())));
  }

  std::vector<std::string> runs{""};
  std::string signs;
};

// Takes the words up to the next digit from the start of `text`, and gives their multipliers.
std::vector<Multiplier> take_multipliers(std::string_view& text) {
  const std::string_view all = text.substr(0, text.find_first_of(kDigits));
  text.remove_prefix(all.size());
  std::vector<Multiplier> multipliers;
  for (std::string_view words = text::strip(all, " ."); !words.empty();) {
    if (text.empty() && is_unit(words)) break;
    const Multiplier multiplier = leading_multiplier(words);
    if (multiplier.length == 0) throw text.empty() ? unknown_word(all) : no_amount();
    multipliers.push_back(multiplier);
    words = text::strip(words.substr(multiplier.length), " .");
  }
  return multipliers;
}

// An amount can have parts, as "12 lakh 50 thousand" and "1억 2천만" do. A multiplier applies to
// all the smaller parts before it.
double sum_of_parts(std::string_view text, bool is_in_dinars, bool is_percentage) {
  struct Part {
    double value;
    double unit;
  };
  std::vector<Part> parts;
  while (!text.empty()) {
    const Figures figures(text);
    const std::vector<Multiplier> multipliers = take_multipliers(text);
    if (multipliers.empty() && !text.empty()) throw no_amount();
    Part part{figures.value(is_in_dinars || !multipliers.empty(), is_percentage), 1};
    for (const auto& [length, factor, is_also_currency] : multipliers) {
      if (factor <= part.unit) throw no_amount();
      if (is_also_currency && part.value >= 1000) throw Refusal(Code::kTwoReadings);
      for (; !parts.empty() && parts.back().unit < factor; parts.pop_back()) {
        if (part.value >= parts.back().unit) throw no_amount();
        part.value += parts.back().value;
      }
      part = {part.value * factor, factor};
    }
    if (!parts.empty()) {
      const double unit = parts.back().unit;
      if (part.value >= unit) throw no_amount();
      // People say "85k5" for 85,500, and "1 million 200" for 1,200,000.
      if (unit > 100 && part.value < std::max(100.0, unit / 100)) throw Refusal(Code::kTwoReadings);
    }
    parts.push_back(part);
  }
  double sum = 0;
  for (const Part& part : parts) sum += part.value;
  return sum;
}

// One spelling for each digit and sign.
std::string plain_line(std::string_view typed) {
  const std::string checked =
      checked_line(typed, Field::kNumber, kMaxAmountLength, Need::kRequired);
  std::string line = text::fold_digits(checked);
  for (const auto& [sign, plain] : kPlainSigns) boost::replace_all(line, sign, plain);
  // Persian has a slash for the point.
  if (text::decode(checked).find_first_of(U"۰۱۲۳۴۵۶۷۸۹") != std::u32string::npos)
    boost::replace_all(line, "/", ".");
  if (line.starts_with("十")) line.insert(0, "1");
  // Prices end so in Germany, Switzerland, India and Sweden.
  for (const char* no_cents : {",-", ".-", "/-", ":-"}) {
    if (const auto at = line.find(no_cents);
        at != std::string::npos && at > 0 && is_digit_at(line, at - 1))
      line.replace(at, 2, " ");
  }
  return std::string(text::strip(line, " "));
}

}  // namespace

double checked_amount(std::string_view typed) {
  const std::string line = plain_line(typed);
  const std::string_view whole = line;
  std::size_t start = whole.find_first_of(kDigits);
  if (start == std::string_view::npos) throw no_amount();
  // The dot belongs to the number in "$.5", and to the currency in "Rs.500".
  const std::string_view point = text::strip(whole.substr(0, start), " $£€+~");
  if (point == "." || point == ",") --start;
  const std::string_view before = text::strip(whole.substr(0, start), " +~");
  if (before.find('-') != std::string_view::npos) throw no_amount();
  // Before the digits these two are no multipliers, but the kwacha and the lempira.
  if (before != "k" && before != "l" && !is_unit(before)) throw unknown_word(before);
  const double amount =
      sum_of_parts(whole.substr(start), names_dinars(line), names_percentage(line));
  if (amount > static_cast<double>(kLargestAmount)) throw no_amount();
  return amount;
}

}  // namespace breakroom::polls
