// What a poster has cut off a picture, and covered in it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace breakroom::convert {

inline constexpr int kWholeSide = 10'000;
inline constexpr int kMaxCovers = 200;

// An area is measured from the top left of the whole picture as displayed, in parts of kWholeSide.
struct Area {
  int left = 0;
  int top = 0;
  int right = kWholeSide;
  int bottom = kWholeSide;

  bool operator==(const Area&) const = default;
};

struct Retouch {
  Area crop;  // What stays.
  std::vector<Area> covers;

  bool operator==(const Retouch&) const = default;
  bool is_empty() const { return *this == Retouch(); }
  std::string str() const;  // Equal for equal ones.

  // An area is four per cents: left, top, right and bottom. Commas, semicolons or spaces part them.
  // Either text may be empty. Refuses with `bad_area`.
  static Retouch parse(std::string_view crop, std::string_view covers);
  // The crop that cuts so many per cent off each side, in that order. An empty text is none.
  static Area parse_margins(const std::vector<std::string>& margins);
};

}  // namespace breakroom::convert
