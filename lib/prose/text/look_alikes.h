// Letters of one script that pass for those of another, such as a Cyrillic а in "plаn".
#pragma once

#include <unicode/unistr.h>

#include <string>
#include <string_view>

namespace breakroom::text {

// The same for all that look alike, by Unicode's table of confusable characters.
icu::UnicodeString shape_of(char32_t c);

// Gives each word of a line its own letters back. Words that are mixed in earnest stay, such as
// IT-отдел, CEOшник and TNFα, and so do links.
std::string without_look_alikes(std::string_view line);

}  // namespace breakroom::text
