#include "lib/prose/blackout/readings.h"

#include <unicode/idna.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <memory>
#include <stdexcept>

#include "lib/prose/markup/ascii.h"
#include "lib/prose/markup/links/url.h"
#include "lib/prose/text/characters.h"
#include "lib/prose/text/text.h"

namespace breakroom::blackout {
namespace {

// A link within a link is encoded once more. The bound makes the time linear.
constexpr int kMaxDecodings = 8;
constexpr std::size_t kEscapeSize = 3;
constexpr const char* kCodePages[] = {nullptr, "windows-1252", "windows-1251"};

struct Decoding {
  const char* code_page;  // Decodes escapes that are not UTF-8. Without one, they stay.
  bool is_plus_a_space;
};

// The bytes that the escapes at the start of `text` stand for.
std::string escaped_bytes(std::string_view text) {
  std::string bytes;
  for (; text.size() >= kEscapeSize && text[0] == '%'; text.remove_prefix(kEscapeSize)) {
    const std::string byte = markup::percent_decode(text.substr(0, kEscapeSize));
    if (byte.size() != 1) break;
    // A control character parts words, and a NUL is no text.
    bytes += static_cast<unsigned char>(byte[0]) < ' ' ? " " : byte;
  }
  return bytes;
}

// The label of a host's name that starts at `at`, if it is in Punycode.
std::string_view punycode_at(std::string_view text, std::size_t at) {
  const auto is_in_label = [](char c) { return markup::is_alphanumeric(c) || c == '-'; };
  if ((at > 0 && is_in_label(text[at - 1])) || markup::to_lower(text.substr(at, 4)) != "xn--")
    return {};
  text.remove_prefix(at);
  return {text.begin(), std::ranges::find_if_not(text, is_in_label)};
}

std::string from_punycode(std::string_view label) {
  UErrorCode status = U_ZERO_ERROR;
  thread_local const std::unique_ptr<icu::IDNA> idna(
      icu::IDNA::createUTS46Instance(UIDNA_NONTRANSITIONAL_TO_UNICODE, status));
  if (!idna) throw std::runtime_error("ICU cannot read host names");
  std::string name;
  icu::StringByteSink<std::string> sink(&name);
  icu::IDNAInfo info;
  idna->labelToUnicodeUTF8(label, sink, info, status);
  return U_FAILURE(status) != 0 || info.hasErrors() != 0 ? std::string(label) : name;
}

Reading decode_once(const Reading& from, Decoding decoding) {
  const std::string_view text = from.text;
  Reading to;
  std::size_t at = 0;
  const auto replace = [&](std::size_t size, std::string_view with) {
    to.text += with;
    to.origins.resize(to.text.size(), from.origin_of({at, at + size}));
    at += size;
  };
  while (at < text.size()) {
    const std::string bytes = escaped_bytes(text.substr(at));
    const bool is_in_code_page = decoding.code_page != nullptr && text::repair(bytes) != bytes;
    for (std::size_t begin = 0, end = 0; begin < bytes.size(); begin = end) {
      std::string character;
      if (is_in_code_page) {
        icu::UnicodeString(&bytes[end++], 1, decoding.code_page).toUTF8String(character);
      } else {
        text::next_character(bytes, end);
        character = bytes.substr(begin, end - begin);
      }
      const std::size_t size = (end - begin) * kEscapeSize;
      if (text::repair(character) == character) {
        replace(size, character);
      } else {
        for (std::size_t kept = 0; kept < size; ++kept) replace(1, text.substr(at, 1));
      }
    }
    if (!bytes.empty()) continue;
    if (const std::string_view label = punycode_at(text, at); !label.empty()) {
      replace(label.size(), from_punycode(label));
    } else {
      replace(1, decoding.is_plus_a_space && text[at] == '+' ? " " : text.substr(at, 1));
    }
  }
  return to;
}

// The typed text, and then the result of each pass that changes it.
std::vector<Reading> rounds_of(std::string_view typed, Decoding decoding) {
  std::vector<Reading> rounds{{std::string(typed), {}}};
  for (std::size_t at = 0; at < typed.size(); ++at) rounds[0].origins.push_back({at, at + 1});
  while (rounds.size() <= kMaxDecodings) {
    Reading next = decode_once(rounds.back(), decoding);
    if (next.text == rounds.back().text) break;
    rounds.push_back(std::move(next));
  }
  return rounds;
}

}  // namespace

std::vector<Reading> readings_of(std::string_view typed) {
  std::vector<Reading> all;
  for (const char* code_page : kCodePages) {
    for (const bool is_plus_a_space : {false, true}) {
      for (Reading& reading : rounds_of(typed, {code_page, is_plus_a_space})) {
        if (std::ranges::count(all, reading.text, &Reading::text) == 0)
          all.push_back(std::move(reading));
      }
    }
  }
  return all;
}

std::vector<std::string> decoded_forms(std::string_view typed) {
  std::vector<std::string> forms;
  for (const char* code_page : kCodePages) {
    std::string form = rounds_of(typed, {code_page, false}).back().text;
    if (std::ranges::count(forms, form) == 0) forms.push_back(std::move(form));
    if (forms[0].find('%') == std::string::npos) break;
  }
  return forms;
}

}  // namespace breakroom::blackout
