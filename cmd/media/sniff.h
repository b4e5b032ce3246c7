// Knows a file by its first bytes.
#pragma once

#include <cstddef>
#include <string_view>

namespace breakroom::media {

enum class Format { kJpeg, kPng, kGif, kWebp, kBmp, kHeic, kAvif, kMp4, kMatroska, kOgg, kPdf };

inline constexpr std::size_t kSniffBytes = 4096;

// Refuses an empty file, an Office file, an SVG and anything unknown.
Format sniff(std::string_view head);

bool is_video(Format format);

}  // namespace breakroom::media
