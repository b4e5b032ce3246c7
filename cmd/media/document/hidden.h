// What a PDF's owner takes for hidden, and Poppler would draw.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace breakroom::media {

// The PDF with a black box for each part that is only marked for redaction, and without the layers
// that show only in print, such as "Printed by…". Gives nothing if it has neither.
std::optional<std::string> with_hidden_parts_hidden(std::string_view file);

}  // namespace breakroom::media
