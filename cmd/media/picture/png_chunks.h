#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace breakroom::media {

struct PngChunk {
  std::string_view type;
  std::string_view data;
};

// Reads up to IEND, or as far as the file goes.
std::vector<PngChunk> read_png_chunks(std::string_view file);

std::optional<std::string_view> find_chunk(const std::vector<PngChunk>& chunks,
                                           std::string_view type);

}  // namespace breakroom::media
