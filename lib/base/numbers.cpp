#include "lib/base/numbers.h"

#include <algorithm>
#include <charconv>
#include <sstream>

namespace breakroom {

void limit_runs(Numbers& numbers, std::size_t most) {
  if (numbers.iterative_size() <= most) return;
  const Numbers outside = Numbers(boost::icl::hull(numbers)) - numbers;
  std::vector<Run> gaps(outside.begin(), outside.end());
  std::ranges::stable_sort(gaps, {}, [](const Run& gap) { return gap.upper() - gap.lower(); });
  for (std::size_t at = 0; at + most <= gaps.size(); ++at) numbers += gaps[at];
}

std::string to_runs(const Numbers& numbers) {
  std::string text;
  for (const Run& run : numbers) {
    text.append(text.empty() ? "" : ".").append(std::to_string(run.lower()));
    if (run.upper() > run.lower()) text += "-" + std::to_string(run.upper());
  }
  return text;
}

Numbers from_runs(std::string_view text) {
  const auto take = [&](std::int32_t& number, char after) {
    number = 0;
    text.remove_prefix(std::from_chars(text.data(), text.data() + text.size(), number).ptr -
                       text.data());
    const bool goes_on = text.starts_with(after);
    text.remove_prefix(goes_on ? 1 : 0);
    return goes_on;
  };
  Numbers numbers;
  for (std::int32_t first = 0, last = 0; !text.empty();) {
    if (take(first, '-')) {
      take(last, '.');
    } else {
      last = first;
      text.remove_prefix(text.starts_with('.') ? 1 : 0);
    }
    if (first <= 0 || last < first) break;
    numbers += Run(first, last);
  }
  return numbers;
}

std::vector<std::int64_t> to_steps(const Numbers& numbers) {
  std::vector<std::int64_t> steps;
  std::int64_t at = 0;
  for (const Run& run : numbers) {
    steps.insert(steps.end(), {run.lower() - at, run.upper() - run.lower()});
    at = run.upper();
  }
  return steps;
}

Numbers from_steps(const std::vector<std::int64_t>& steps) {
  Numbers numbers;
  std::int64_t at = 0;
  for (std::size_t index = 0; index + 1 < steps.size(); index += 2) {
    const std::int64_t first = at + steps[index];
    at = first + steps[index + 1];
    numbers += Run(first, at);
  }
  return numbers;
}

std::string to_multirange(const Numbers& numbers) {
  std::string text;
  for (const Run& run : numbers) {
    text += (text.empty() ? "[" : ",[") + std::to_string(run.lower()) + "," +
            std::to_string(run.upper() + 1) + ")";
  }
  return "{" + text + "}";
}

Numbers from_multirange(const std::string& text) {
  std::istringstream in(text);
  Numbers numbers;
  char sign = 0;
  for (std::int64_t first = 0, end = 0; in >> sign >> sign >> first >> sign >> end >> sign;)
    numbers += Run(first, end - 1);
  return numbers;
}

}  // namespace breakroom
