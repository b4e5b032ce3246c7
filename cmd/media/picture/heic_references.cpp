#include "cmd/media/picture/heic_references.h"

#include <algorithm>
#include <set>
#include <vector>

#include "cmd/media/boxes.h"
#include "cmd/media/bytes.h"

namespace breakroom::media {
namespace {

constexpr std::size_t kVersion = 4;  // With flags. It opens meta, pitm and iref.

std::string box_of(std::string_view type, const std::string& body) {
  return big_endian_bytes(kBoxHead + body.size(), 4) + std::string(type) + body;
}

std::size_t id_bytes_in(std::string_view box) {
  return big_endian(box, kBoxHead, 1) == 0 ? 2 : 4;
}

struct Reference {
  std::string_view box;
  std::string_view type;
  std::vector<std::uint32_t> targets;
};

std::vector<Reference> references_in(std::string_view iref) {
  const std::size_t id_bytes = id_bytes_in(iref);
  std::vector<Reference> references;
  std::string_view rest = iref.substr(kBoxHead + kVersion);
  for (std::string_view box; !(box = take_box(rest)).empty();) {
    Reference& reference = references.emplace_back(Reference{box, box.substr(4, 4), {}});
    const std::size_t count = big_endian(box, kBoxHead + id_bytes, 2);
    for (std::size_t i = 1; i <= count; ++i) {
      reference.targets.push_back(big_endian(box, kBoxHead + 2 + i * id_bytes, id_bytes));
    }
  }
  return references;
}

// Tiles are `dimg`. Transparency is `prem` and `auxl`, on the main picture or on each tile.
std::string needed_references(std::string_view iref, std::uint32_t main_picture) {
  const std::size_t id_bytes = id_bytes_in(iref);
  const std::vector<Reference> references = references_in(iref);
  std::set<std::uint32_t> tiles;
  for (const Reference& each : references) {
    if (each.type == "dimg") tiles.insert(each.targets.begin(), each.targets.end());
  }
  std::string needed;
  for (const auto& [box, type, targets] : references) {
    if (type == "dimg" || type == "prem") needed += box;
    if (type != "auxl") continue;
    if (std::ranges::find(targets, main_picture) != targets.end()) {
      needed += box_of(type, std::string(box.substr(kBoxHead, id_bytes)) + big_endian_bytes(1, 2) +
                                 big_endian_bytes(main_picture, id_bytes));
    } else if (targets.size() == 1 && tiles.contains(targets[0])) {
      needed += box;
    }
  }
  return needed;
}

}  // namespace

std::string with_plain_references(std::string_view file) {
  std::string plain(file);
  const std::string_view meta = find_box(file, "meta");
  if (meta.size() < kBoxHead + kVersion) return plain;
  const std::string_view pitm = find_box(meta.substr(kBoxHead + kVersion), "pitm");
  const std::string_view iref = find_box(meta.substr(kBoxHead + kVersion), "iref");
  if (pitm.empty() || iref.empty()) return plain;

  const std::uint32_t main_picture = big_endian(pitm, kBoxHead + kVersion, id_bytes_in(pitm));
  const std::string shorter = box_of(
      "iref", std::string(iref.substr(kBoxHead, kVersion)) + needed_references(iref, main_picture));
  // Items are found by their offsets in the file, so a filler box takes up the room that is left.
  if (shorter.size() + kBoxHead > iref.size()) return plain;
  const std::string filler(iref.size() - shorter.size() - kBoxHead, '\0');
  return plain.replace(iref.data() - file.data(), iref.size(), shorter + box_of("free", filler));
}

}  // namespace breakroom::media
