#include "lib/base/convert/retouch.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "lib/base/refusal/refusal.h"

namespace breakroom::convert {
namespace {

Refusal bad_area() {
  return Refusal(Code::kBadArea, {{"limit", kMaxCovers}, {"pages", kMaxCoversOfPages}});
}

Refusal bad_page() {
  return Refusal(Code::kBadPage, {{"limit", kMaxPages}});
}

int checked_page(int page) {
  if (page < 1 || page > kMaxPages) throw bad_page();
  return page;
}

// Where two crops share nothing, the least is left.
Retouch combined(Retouch one, const Retouch& other) {
  Area& crop = one.crop;
  crop = {std::max(crop.left, other.crop.left), std::max(crop.top, other.crop.top),
          std::min(crop.right, other.crop.right), std::min(crop.bottom, other.crop.bottom)};
  one.covers.insert(one.covers.end(), other.covers.begin(), other.covers.end());
  return one;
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

std::string FileRetouch::str() const {
  std::string text;
  const auto add_area = [&](const Area& area) {
    for (const int edge : {area.left, area.top, area.right, area.bottom})
      text.append(",").append(std::to_string(edge));
  };
  const auto add_page = [&](const std::string& name, const Retouch& retouch) {
    text += name;
    add_area(retouch.crop);
    std::ranges::for_each(retouch.covers, add_area);
  };
  add_page("", all);
  for (const auto& [page, retouch] : pages) add_page("p" + std::to_string(page), retouch);
  for (const int page : omitted) text.append("-").append(std::to_string(page));
  return text;
}

Retouch FileRetouch::of_page(int page) const {
  return pages.contains(page) ? combined(all, pages.at(page)) : all;
}

int FileRetouch::last_page_named() const {
  return std::max(pages.empty() ? 0 : pages.rbegin()->first,
                  omitted.empty() ? 0 : *omitted.rbegin());
}

void FileRetouch::add(int page, const Retouch& retouch) {
  if (retouch.is_empty()) return;
  Retouch& kept = page == 0 ? all : pages[checked_page(page)];
  kept = combined(std::move(kept), retouch);
  std::ptrdiff_t covers = 0;
  for (const auto& [number, each] : pages) covers += std::ssize(each.covers);
  if (std::ssize(kept.covers) > kMaxCovers || covers > kMaxCoversOfPages) throw bad_area();
}

void FileRetouch::omit(std::string_view list) {
  const char* const end = list.data() + list.size();
  for (auto at = list.find_first_not_of(", "); at != list.npos;) {
    int first = 0;
    const char* next = std::from_chars(list.data() + at, end, first).ptr;
    int last = checked_page(first);
    if (next != end && *next == '-') next = std::from_chars(next + 1, end, last = 0).ptr;
    if (checked_page(last) < first) throw bad_page();
    for (int page = first; page <= last; ++page) omitted.insert(page);
    at = list.find_first_not_of(", ", next - list.data());
  }
}

}  // namespace breakroom::convert
