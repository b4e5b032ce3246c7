#include "cmd/media/boxes.h"

#include "cmd/media/bytes.h"

namespace breakroom::media {
namespace {

// A length of 1 says that the real one follows the type, in 64 bits.
std::size_t head_bytes(std::string_view box) {
  return big_endian(box, 0, 4) == 1 ? kBoxHead + 8 : kBoxHead;
}

}  // namespace

std::string_view take_box(std::string_view& boxes) {
  if (boxes.size() < kBoxHead || boxes.size() < head_bytes(boxes)) return {};
  std::uint64_t length = big_endian(boxes, 0, 4);
  if (length == 0) length = boxes.size();
  if (length == 1) length = std::uint64_t{big_endian(boxes, 8, 4)} << 32 | big_endian(boxes, 12, 4);
  if (length < head_bytes(boxes)) return {};
  const std::string_view box = boxes.substr(0, length);
  boxes.remove_prefix(box.size());
  return box;
}

std::string_view find_box(std::string_view boxes, std::string_view type) {
  std::string_view box = take_box(boxes);
  while (!box.empty() && box.substr(4, 4) != type) box = take_box(boxes);
  return box;
}

std::string_view box_body(std::string_view box) {
  return box.empty() ? box : box.substr(head_bytes(box));
}

}  // namespace breakroom::media
