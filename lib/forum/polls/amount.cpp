#include "lib/forum/polls/amount.h"

#include <cmath>
#include <utility>

#include "lib/prose/fields.h"
#include "lib/prose/text/text.h"

namespace breakroom::polls {
namespace {

constexpr int kMaxAmountLength = 40;
constexpr std::string_view kDigits = "0123456789";

// If two currencies start alike, the longer comes first.
constexpr std::string_view kCurrencies[] = {"us$", "$",      "€",    "£",   "₽", "¥",   "₹",
                                            "usd", "eur",    "gbp",  "rub", "inr", "chf", "cad",
                                            "aud", "рублей", "руб.", "руб", "р.",  "р"};
constexpr std::pair<std::string_view, double> kMultipliers[] = {
    {"k", 1e3}, {"к", 1e3}, {"тыс.", 1e3}, {"тыс", 1e3}, {"т.", 1e3},
    {"m", 1e6}, {"м", 1e6}, {"млн.", 1e6}, {"млн", 1e6}};

Refusal no_amount() {
  return Refusal(Code::kBadAmount, {{"most", kLargestAmount}});
}

std::string without_currency(std::string word) {
  for (const std::string_view currency : kCurrencies) {
    if (!word.ends_with(currency)) continue;
    word.resize(word.size() - currency.size());
    break;
  }
  return text::trim(word);
}

double multiplier_in(const std::string& word) {
  if (word.empty()) return 1;
  for (const auto& [name, factor] : kMultipliers) {
    if (word == name) return factor;
  }
  throw no_amount();
}

// Runs of digits, with one sign between each two.
struct Figures {
  explicit Figures(std::string_view text) {
    for (const char letter : text) {
      if (kDigits.find(letter) != std::string_view::npos) {
        runs.back() += letter;
        continue;
      }
      if (runs.back().empty() || std::string_view(" ,.'").find(letter) == std::string_view::npos)
        throw no_amount();
      signs += letter;
      runs.emplace_back();
    }
  }

  // Returns true if the runs up to `last` are a whole number: 1,234,567, or 12,34,567 as in India.
  bool is_whole_to(std::size_t last) const {
    for (std::size_t place = 1; place <= last; ++place) {
      const std::size_t size = runs[place].size();
      if (signs[place - 1] != signs[0] || (size != 3 && (size != 2 || place == last))) return false;
    }
    return last == 0 || (runs[0].size() <= 3 && runs[0][0] != '0');
  }

  bool may_end_in_fraction() const {
    return (signs.ends_with('.') || signs.ends_with(',')) &&
           (signs.size() == 1 || signs.back() != signs[0]) && is_whole_to(signs.size() - 1);
  }

  double digits() const {
    double value = 0;
    for (const std::string& run : runs) {
      for (const char digit : run) value = value * 10 + (digit - '0');
    }
    return value;
  }

  std::vector<std::string> runs{""};
  std::string signs;
};

}  // namespace

int checked_amount(std::string_view typed) {
  std::string line =
      text::fold(checked_line(typed, Field::kNumber, kMaxAmountLength, Need::kRequired));
  constexpr std::string_view kApostrophe = "’";  // A phone types this one.
  for (auto at = line.find(kApostrophe); at != std::string::npos; at = line.find(kApostrophe))
    line.erase(at, kApostrophe.size() - 1)[at] = '\'';
  const std::size_t start = line.find_first_of(kDigits);
  if (start == std::string::npos || !without_currency(text::trim(line.substr(0, start))).empty())
    throw no_amount();
  const std::size_t end = line.find_last_of(kDigits) + 1;
  const double multiplier = multiplier_in(without_currency(line.substr(end)));
  const Figures figures(std::string_view(line).substr(start, end - start));

  // Money has no thousandths, so 185.000 is whole. But 1.250m can be either.
  const bool is_whole = figures.is_whole_to(figures.signs.size());
  if (is_whole ? multiplier > 1 && figures.may_end_in_fraction() : !figures.may_end_in_fraction())
    throw no_amount();
  const double value = figures.digits() * multiplier /
                       (is_whole ? 1 : std::pow(10, std::ssize(figures.runs.back())));
  if (value > kLargestAmount) throw no_amount();
  return static_cast<int>(std::lround(value));
}

}  // namespace breakroom::polls
