#include "lib/forum/search/passage.h"

#include <algorithm>

#include "lib/prose/markup/plain.h"

namespace breakroom::search {
namespace {

constexpr std::size_t kTerms = 45;
constexpr std::size_t kTermsBeforeMatch = 10;

// Lines stay lines, since each may run its own way.
std::string shown_text(const posts::Content& content, const Query& query) {
  std::string text = content.title;
  const auto add = [&](const std::string& line) {
    if (!line.empty()) text.append(text.empty() ? "" : "\n").append(line);
  };
  add(markup::plain_text_without_spoilers(content.source));
  for (const std::string& option : content.poll) add(option);
  if (!query.find_in(terms_of(content.badge)).empty()) add(content.badge);
  return text;
}

std::size_t best_start(const std::vector<text::Span>& matches) {
  std::size_t start = 0;
  std::ptrdiff_t most = 0;
  for (auto match = matches.begin(); match != matches.end(); ++match) {
    const std::size_t from = match->begin - std::min(match->begin, kTermsBeforeMatch);
    const auto past = std::ranges::lower_bound(matches, from + kTerms, {}, &text::Span::begin);
    if (past - match > most) {
      most = past - match;
      start = from;
    }
  }
  return start;
}

}  // namespace

std::vector<std::string> passage_of(const posts::Content& content, const Query& query) {
  const std::string text = shown_text(content, query);
  const std::vector<Term> terms = terms_of(text);
  const std::vector<text::Span> matches = query.find_in(terms);
  const std::size_t end = std::min(terms.size(), best_start(matches) + kTerms);
  const std::size_t first = end - std::min(end, kTerms);

  std::vector<std::string> pieces{first > 0 ? "…" : ""};
  std::size_t at = first > 0 ? terms[first].begin : 0;
  for (const text::Span& match : matches) {
    if (match.end <= first || match.begin >= end) continue;
    const text::Span marked{terms[std::max(match.begin, first)].begin,
                            terms[std::min(match.end, end) - 1].end};
    pieces.back() += text::Span{at, marked.begin}.of(text);
    pieces.emplace_back(marked.of(text));
    pieces.emplace_back();
    at = marked.end;
  }
  const bool is_cut = end < terms.size();
  pieces.back() += text::Span{at, is_cut ? terms[end - 1].end : text.size()}.of(text);
  if (is_cut) pieces.back() += "…";
  if (pieces.back().empty()) pieces.pop_back();
  return pieces;
}

}  // namespace breakroom::search
