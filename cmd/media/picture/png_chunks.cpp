#include "cmd/media/picture/png_chunks.h"

#include <algorithm>

#include "cmd/media/bytes.h"

namespace breakroom::media {

std::vector<PngChunk> read_png_chunks(std::string_view file) {
  std::vector<PngChunk> chunks;
  for (std::size_t at = 8; at + 12 <= file.size() && file.substr(at + 4, 4) != "IEND";) {
    const std::size_t length = big_endian(file, at, 4);
    chunks.push_back({file.substr(at + 4, 4), file.substr(at + 8, length)});
    at += length + 12;
  }
  return chunks;
}

std::optional<std::string_view> find_chunk(const std::vector<PngChunk>& chunks,
                                           std::string_view type) {
  const auto found = std::ranges::find(chunks, type, &PngChunk::type);
  if (found == chunks.end()) return std::nullopt;
  return found->data;
}

}  // namespace breakroom::media
