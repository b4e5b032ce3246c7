#include "cmd/media/sniff.h"

#include <algorithm>
#include <initializer_list>

#include "cmd/media/bytes.h"
#include "cmd/media/confine/confine.h"

namespace breakroom::media {
namespace {

using convert::Cause;

bool has_at(std::string_view head, std::size_t at, std::initializer_list<std::string_view> marks) {
  return at <= head.size() &&
         std::ranges::any_of(marks, [&](auto mark) { return head.substr(at).starts_with(mark); });
}

// HEIC, AVIF and MP4 share a container, and differ in the brands that its first box lists.
Format by_brand(std::string_view head) {
  const auto lists = [&](std::initializer_list<std::string_view> brands) {
    const std::size_t end = std::min<std::size_t>(big_endian(head, 0, 4), head.size());
    for (std::size_t at = 8; at < end; at += 4) {
      if (has_at(head, at, brands)) return true;
    }
    return false;
  };
  if (lists({"avif", "avis"})) return Format::kAvif;
  if (lists({"heic", "heix", "heim", "heis", "mif1"})) return Format::kHeic;
  if (lists({"crx "})) throw Refused{Cause::kUnknownKind};  // A camera's raw photo.
  return Format::kMp4;
}

bool has_any(std::string_view head, std::initializer_list<std::string_view> marks) {
  return std::ranges::any_of(marks, [&](auto mark) { return head.find(mark) != head.npos; });
}

// Microsoft's old and new formats, RTF, OpenDocument and Apple's iWork.
bool is_office(std::string_view head) {
  return has_at(head, 0, {"\xD0\xCF\x11\xE0", "{\\rtf"}) ||
         (head.starts_with("PK\3\4") &&
          has_any(head, {"[Content_Types].xml", "_rels/", "docProps/", "word/", "xl/", "ppt/",
                         "application/vnd.oasis", ".iwa"}));
}

bool is_bmp(std::string_view head) {
  if (!head.starts_with("BM") || head.size() < 18) return false;
  const std::uint32_t header_length = little_endian(head, 14, 4);
  return header_length >= 12 && header_length <= 124;
}

}  // namespace

Format sniff(std::string_view head) {
  if (head.empty()) throw Refused{Cause::kEmpty};
  if (head.starts_with("\xFF\xD8\xFF")) return Format::kJpeg;
  if (head.starts_with("\x89PNG\r\n\x1A\n")) return Format::kPng;
  if (has_at(head, 0, {"GIF87a", "GIF89a"})) return Format::kGif;
  if (head.starts_with("RIFF") && has_at(head, 8, {"WEBP"})) return Format::kWebp;
  if (is_bmp(head)) return Format::kBmp;
  if (has_at(head, 4, {"ftyp"})) return by_brand(head);
  if (head.starts_with('\0') && has_at(head, 4, {"moov", "mdat", "wide", "free", "skip"})) {
    return Format::kMp4;  // An old QuickTime file has no brands.
  }
  if (head.starts_with("\x1A\x45\xDF\xA3")) return Format::kMatroska;
  if (head.starts_with("OggS")) return Format::kOgg;
  if (is_office(head)) throw Refused{Cause::kOffice};
  if (!head.starts_with("PK") && has_any(head.substr(0, 1024), {"%PDF-"})) return Format::kPdf;
  if (has_any(head, {"<svg", "<!DOCTYPE svg"})) throw Refused{Cause::kSvg};
  throw Refused{Cause::kUnknownKind};
}

bool is_video(Format format) {
  return format == Format::kMp4 || format == Format::kMatroska || format == Format::kOgg;
}

}  // namespace breakroom::media
