#include "lib/prose/blackout/blackout.h"

#include <algorithm>

#include "lib/prose/blackout/readings.h"
#include "lib/prose/markup/plain.h"
#include "lib/prose/text/text.h"

namespace breakroom::blackout {
namespace {

constexpr std::string_view kBar = "█████";

// The dot of an initial ends nothing, nor does a sign that the name has too.
bool ends_clause(std::span<const words::Word> match, const std::string& typed) {
  for (std::size_t at = 1; at + 1 < match.size(); ++at) {
    const std::string& sign = match[at].key;
    const bool is_stop = sign.size() == 1 && sign.find_first_of(".,;:!?") == 0;
    if (is_stop && match[at + 1].follows_space && text::length(match[at - 1].key) > 1 &&
        typed.find(sign) == std::string::npos) {
      return true;
    }
  }
  return false;
}

bool is_fence(std::string_view line) {
  return line.find("```") != std::string::npos && line.rfind('`') < line.find_first_not_of(" \t`");
}

}  // namespace

Names::Names(const std::vector<std::string>& typed) {
  for (const std::string& name : typed) names_.emplace_back(text::normalize(name), name);
}

std::vector<text::Span> Names::find_in(std::string_view plain) const {
  std::vector<text::Span> found;
  for (const Reading& reading : readings_of(plain)) {
    const std::vector<words::Word> words = words::split(reading.text);
    for (const auto& [typed, pattern] : names_) {
      for (const auto match : pattern.find_in(words)) {
        if (!ends_clause(match, typed))
          found.push_back(reading.origin_of({match.front().begin, match.back().end}));
      }
    }
  }
  std::ranges::sort(found, {}, &text::Span::begin);
  std::vector<text::Span> apart;
  for (const text::Span& span : found) {
    if (apart.empty() || span.begin > apart.back().end) apart.push_back(span);
    apart.back().end = std::max(apart.back().end, span.end);
  }
  return apart;
}

std::string Names::hide_in_plain(std::string_view plain) const {
  std::string result;
  std::size_t at = 0;
  for (const text::Span& span : find_in(plain)) {
    result.append(plain.substr(at, span.begin - at)).append(kBar);
    at = span.end;
  }
  return result.append(plain.substr(at));
}

std::string Names::hide_in_source(std::string_view source) const {
  const std::string hidden =
      markup::replace_plain(source, find_in(markup::plain_text(source)), kBar);
  // The word after a fence's backticks names a language and does not show, but the source has it.
  std::string result;
  for (std::string_view rest = hidden; !rest.empty();) {
    const std::string_view line = rest.substr(0, std::min(rest.find('\n'), rest.size() - 1) + 1);
    result += is_fence(line) ? hide_in_plain(line) : line;
    rest.remove_prefix(line.size());
  }
  return result;
}

}  // namespace breakroom::blackout
