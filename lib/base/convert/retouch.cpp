#include "lib/base/convert/retouch.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "lib/base/refusal/refusal.h"

namespace breakroom::convert {
namespace {

Refusal bad_area() {
  return Refusal(Code::kBadArea, {{"limit", kMaxCovers}});
}

std::vector<int> per_cents_in(std::string_view text) {
  constexpr std::string_view kBetween = ",;% \t\r\n";
  std::vector<int> numbers;
  for (auto at = text.find_first_not_of(kBetween); at != std::string_view::npos;
       at = text.find_first_not_of(kBetween, at)) {
    const std::string_view word = text.substr(at, text.find_first_of(kBetween, at) - at);
    double number = -1;
    const char* end = std::from_chars(word.data(), word.data() + word.size(), number).ptr;
    const bool is_per_cent = end == word.data() + word.size() && number >= 0 && number <= 100;
    if (!is_per_cent || std::ssize(numbers) / 4 == kMaxCovers) throw bad_area();
    numbers.push_back(static_cast<int>(std::lround(number * kWholeSide / 100)));
    at += word.size();
  }
  return numbers;
}

Area checked_area(const Area& area) {
  if (area.left >= area.right || area.top >= area.bottom) throw bad_area();
  return area;
}

std::vector<Area> areas_in(std::string_view text) {
  const std::vector<int> edges = per_cents_in(text);
  if (edges.size() % 4 != 0) throw bad_area();
  std::vector<Area> areas;
  for (std::size_t at = 0; at < edges.size(); at += 4)
    areas.push_back(checked_area({edges[at], edges[at + 1], edges[at + 2], edges[at + 3]}));
  return areas;
}

}  // namespace

std::string Retouch::str() const {
  std::string text;
  const auto add = [&](const Area& area) {
    for (const int edge : {area.left, area.top, area.right, area.bottom})
      text.append(",").append(std::to_string(edge));
  };
  if (!is_empty()) add(crop);
  std::ranges::for_each(covers, add);
  return text;
}

Retouch Retouch::parse(std::string_view crop, std::string_view covers) {
  const std::vector<Area> crops = areas_in(crop);
  if (crops.size() > 1) throw bad_area();
  return {crops.empty() ? Area() : crops[0], areas_in(covers)};
}

Area Retouch::parse_margins(const std::vector<std::string>& margins) {
  const auto margin = [&](std::size_t side) {
    const std::vector<int> numbers = per_cents_in(margins.at(side));
    if (numbers.size() > 1) throw bad_area();
    return numbers.empty() ? 0 : numbers[0];
  };
  return checked_area({margin(0), margin(1), kWholeSide - margin(2), kWholeSide - margin(3)});
}

}  // namespace breakroom::convert
