// What a poster has cut off a picture or a document, and covered in it.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace breakroom::convert {

inline constexpr int kWholeSide = 10'000;
inline constexpr int kMaxCovers = 200;
inline constexpr int kMaxPages = 50;
inline constexpr int kMaxCoversOfPages = 2000;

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

  // An area is four per cents: left, top, right and bottom. Commas, semicolons or spaces part them.
  // Either text may be empty. Refuses with `bad_area`.
  static Retouch parse(std::string_view crop, std::string_view covers);
  // The crop that cuts so many per cent off each side, in that order. An empty text is none.
  static Area parse_margins(const std::vector<std::string>& margins);
};

// Pages count from 1, as they stand in the upload.
struct FileRetouch {
  Retouch all;  // Of a picture, or of every page.
  std::map<int, Retouch> pages;
  std::set<int> omitted;

  bool operator==(const FileRetouch&) const = default;
  bool is_empty() const { return *this == FileRetouch(); }
  std::string str() const;  // Equal for equal ones.

  Retouch of_page(int page) const;
  int last_page_named() const;  // 0 if it names none.

  // Page 0 is every page. These refuse with `bad_area` or `bad_page`.
  void add(int page, const Retouch& retouch);
  void omit(std::string_view list);  // Such as "1, 4-6".
};

}  // namespace breakroom::convert
