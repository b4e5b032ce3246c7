// A text as it reads once the links in it are decoded.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "lib/prose/text/span.h"

namespace breakroom::blackout {

struct Reading {
  std::string text;
  std::vector<text::Span> origins;  // For each byte, the part of the typed text that spells it.

  // The part of the typed text that spells `span`, which is not empty.
  text::Span origin_of(text::Span span) const {
    return {origins.at(span.begin).begin, origins.at(span.end - 1).end};
  }
};

// The text as it is typed, and after each pass of decoding its percent escapes and xn-- names, both
// with a + as itself and as a space. Escapes that are not UTF-8 are also read in the Western and
// Cyrillic code pages of Windows. No two readings have the same text.
std::vector<Reading> readings_of(std::string_view typed);

// Returns the readings that are decoded to the end, with + as itself. The first knows only UTF-8.
std::vector<std::string> decoded_forms(std::string_view typed);

}  // namespace breakroom::blackout
