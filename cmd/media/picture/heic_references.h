#pragma once

#include <string>
#include <string_view>

namespace breakroom::media {

// The file with only those references between its items that the main picture needs.
//
// Since iOS 18 a photo's EXIF, thumbnail and depth map refer both to the picture and to its HDR
// form. libheif before 1.18 rejects the whole file for that.
std::string with_plain_references(std::string_view file);

}  // namespace breakroom::media
