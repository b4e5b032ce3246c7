#include "lib/prose/text/codes.h"

#include <algorithm>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "lib/prose/text/characters.h"
#include "lib/prose/text/text.h"

namespace breakroom::text {
namespace {

constexpr std::size_t kRecoveryCodeLength = kRecoveryCodeGroups * kCodeGroupLength;
constexpr std::string_view kDigits = "0123456789";
constexpr auto kNowhere = std::string_view::npos;

// A run of Latin letters and digits.
struct CodePiece {
  std::string_view text;
  std::string_view gap;  // What follows it, up to the next.
};
using CodePieces = std::span<const CodePiece>;

std::vector<CodePiece> code_pieces_of(std::string_view folded) {
  const auto is_inside = [](char c) { return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z'); };
  std::vector<CodePiece> pieces;
  for (const auto* start = std::ranges::find_if(folded, is_inside); start != folded.end();) {
    const auto* end = std::find_if_not(start, folded.end(), is_inside);
    const auto* next = std::find_if(end, folded.end(), is_inside);
    pieces.push_back({{start, end}, {end, next}});
    start = next;
  }
  return pieces;
}

bool is_code_letter(char c) {
  return kCodeAlphabet.find(c) != kNowhere;
}

// Finds a code whatever stands around it, as in a link, and wherever a line breaks in it.
std::optional<std::string> find_printed_code(std::string folded) {
  constexpr std::size_t kStep = kCodeGroupLength + 1;
  constexpr std::size_t kLength = kRecoveryCodeGroups * kStep - 1;
  std::erase(folded, '\n');
  for (std::size_t start = 0; start + kLength <= folded.size(); ++start) {
    std::size_t at = 0;
    while (at < kLength && (at % kStep == kCodeGroupLength ? folded[start + at] == '-'
                                                           : is_code_letter(folded[start + at]))) {
      ++at;
    }
    if (at == kLength) return folded.substr(start, kCodeGroupLength);
  }
  return std::nullopt;
}

// Words and amounts, with up to three abbreviations such as KPMG or SDE2, or with no digit at all.
bool reads_as_text(std::string_view letters) {
  int abbreviations = 0;
  for (std::size_t at = 0; at < letters.size(); at += kCodeGroupLength) {
    const std::string_view group = letters.substr(at, kCodeGroupLength);
    const std::size_t digit = group.find_first_of(kDigits);
    const std::size_t after_digits = group.find_first_not_of(kDigits, digit);
    if (after_digits != kNowhere && (digit > 0 || group.substr(after_digits) != "k")) return false;
    const bool is_word = digit == kNowhere && group.find_first_of("aey") != kNowhere;
    if (digit > 0 && !is_word) ++abbreviations;
  }
  return abbreviations <= 3 || letters.find_first_of(kDigits) == kNowhere;
}

// Without its hyphens, a code must be told from "they gave them 275k next year", from "FY24 FY25 …"
// and from an id in hex. About one real code in 400 looks like those.
bool looks_like_a_code(std::string_view letters) {
  constexpr std::size_t kFewestDistinct = 10;
  return std::ranges::all_of(letters, is_code_letter) && !reads_as_text(letters) &&
         std::ranges::max(letters) > 'f' &&
         std::set(letters.begin(), letters.end()).size() >= kFewestDistinct;
}

// The pieces that hyphens join to the first, if there is one.
CodePieces hyphenated_start(CodePieces pieces) {
  const auto last = std::ranges::find_if(
      pieces, [](const CodePiece& piece) { return !piece.gap.starts_with('-'); });
  return {pieces.begin(), last == pieces.end() ? last : last + 1};
}

// The letters of each row of groups, and of each piece that is as long as a code.
std::vector<std::string> rows_of_groups(CodePieces pieces) {
  constexpr std::size_t kLongestGap = 8;
  constexpr std::size_t kRestOfCode = kRecoveryCodeGroups - kInviteCodeGroups;
  std::vector<std::string> rows;
  std::string row;
  const auto end_row = [&] {
    if (row.size() >= kRecoveryCodeLength) rows.push_back(row);
    row.clear();
  };
  for (CodePieces joined; !pieces.empty();) {
    const CodePieces previous = std::exchange(joined, hyphenated_start(pieces));
    pieces = pieces.subspan(joined.size());
    // A list of invites has many groups in a row too.
    const bool is_invite = joined.size() == kInviteCodeGroups && previous.size() != kRestOfCode &&
                           hyphenated_start(pieces).size() != kRestOfCode;
    for (const auto& [group, gap] : joined) {
      const bool is_group = group.size() == kCodeGroupLength && !is_invite;
      if (is_group) row += group;
      if (!is_group || gap.size() > kLongestGap) end_row();
      if (group.size() == kRecoveryCodeLength) rows.emplace_back(group);
    }
  }
  end_row();
  return rows;
}

// A few short words may stand beside a code, but a row that is longer than two codes is a table.
std::optional<std::string> find_retyped_code(CodePieces pieces) {
  for (const std::string& row : rows_of_groups(pieces)) {
    if (row.size() > 2 * kRecoveryCodeLength) continue;
    for (std::size_t at = 0; at + kRecoveryCodeLength <= row.size(); at += kCodeGroupLength) {
      if (looks_like_a_code(row.substr(at, kRecoveryCodeLength)))
        return row.substr(at, kCodeGroupLength);
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> find_recovery_code(std::string_view text) {
  if (text.size() < kRecoveryCodeLength) return std::nullopt;
  std::u32string characters = decode(fold(text));
  std::ranges::replace_if(characters, is_dash, U'-');
  const std::string folded = encode(characters);
  const auto printed = find_printed_code(folded);
  return printed ? printed : find_retyped_code(code_pieces_of(folded));
}

}  // namespace breakroom::text
