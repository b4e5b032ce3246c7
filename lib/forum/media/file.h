#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "lib/base/enums.h"

namespace breakroom::media {

BREAKROOM_NAMED_ENUM(FileState, kReady, kConverting, kFailed)

struct PageSize {
  int width = 0;
  int height = 0;
};

// A post's picture, video or document. A document is the picture of its first page, with more.
struct File {
  std::string name;  // Random, so nobody can test whether a known file was posted.
  std::string extension;
  std::string thumb_extension;
  int width = 0;
  int height = 0;
  int thumb_width = 0;
  int thumb_height = 0;
  std::int64_t bytes = 0;  // Of all its pages.
  std::int64_t duration_ms = 0;
  bool spoiler = false;
  FileState state = FileState::kReady;
  bool deleted = false;
  std::vector<PageSize> pages;  // Only a document has them.
  std::string description;      // For those who cannot see it.

  bool is_video() const { return extension == "mp4" || extension == "webm"; }
  bool has_several_pages() const { return pages.size() > 1; }
  std::string kind() const { return is_video() ? "video" : pages.empty() ? "picture" : "document"; }
  std::string file_name() const { return name + "." + extension; }
  std::string thumb_name() const { return name + "-t." + thumb_extension; }

  // Its own name, and then those of a document's further pages.
  std::vector<std::string> file_names() const {
    std::vector<std::string> names{file_name()};
    while (names.size() < pages.size())
      names.push_back(name + "-" + std::to_string(names.size() + 1) + "." + extension);
    return names;
  }
};

}  // namespace breakroom::media
