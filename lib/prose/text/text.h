// Text as people type and paste it.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace breakroom::text {

// Refuses with `broken_text` (kMalformed) unless `bytes` is well-formed UTF-8 with no NUL.
// The other functions, `repair` aside, expect text that has passed this.
void require_utf8(std::string_view bytes);

// `bytes` with U+FFFD for each NUL and broken sequence, so that a refused form can show it.
std::string repair(std::string_view bytes);

// The number of code points, with CRLF counted once.
std::size_t length(std::string_view text);

// Returns the first `limit` code points.
std::string truncate(std::string_view text, std::size_t limit);

// Drops white space and invisible characters at either end. A last emoji stays whole.
std::string trim(std::string_view text);

// The part of `text` without any of these bytes at its ends.
std::string_view strip(std::string_view text, std::string_view bytes = " \t");

// The parts between any of these bytes, without the empty ones.
std::vector<std::string> split(const std::string& text, const char* separators);

// `list` has a space on either side of each word.
bool is_listed(std::string_view word, std::string_view list);

// Unicode's NFKC, for comparing what different keyboards type.
std::string normalize(std::string_view text);

// Unicode's NFC, which has one spelling for each accented letter.
std::string compose(std::string_view text);

// NFKC with letter case folded and invisible characters removed, for matching.
std::string fold(std::string_view text);

// Text fit to store: NFC, LF line ends, plain spaces and bullets, no control characters but tab, no
// invisible marks but those that an emoji or a script needs, and no pile of accents. Idempotent.
std::string clean(std::string_view text);

// `clean`, as one trimmed line with single spaces.
std::string clean_line(std::string_view text);

// Returns true if the text draws nothing.
bool is_blank(std::string_view text);

}  // namespace breakroom::text
