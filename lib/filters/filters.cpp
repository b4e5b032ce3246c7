#include "lib/filters/filters.h"

#include <unicode/uchar.h>
#include <unicode/unistr.h>

#include "lib/fields/fields.h"
#include "lib/mail/address.h"
#include "lib/refusal/refusal.h"
#include "lib/text/text.h"

namespace breakroom::filters {
namespace {

constexpr int kMaxFilters = 2000;

// The folded words of a text, each with a space on both sides. Style markers part no word, and
// `also_in_words` lists other signs that do not.
std::string words_of(const std::string& source, std::u32string_view also_in_words) {
  const auto folded = icu::UnicodeString::fromUTF8(text::fold(source));
  icu::UnicodeString words(u' ');
  for (int index = 0; index < folded.length(); index = folded.moveIndex32(index, 1)) {
    const UChar32 sign = folded.char32At(index);
    if (std::u32string_view(U"*~|`").find(sign) != std::u32string_view::npos) continue;
    if ((U_GET_GC_MASK(sign) & (U_GC_L_MASK | U_GC_N_MASK | U_GC_M_MASK)) != 0 ||
        also_in_words.find(sign) != std::u32string_view::npos) {
      words.append(sign);
    } else if (!words.endsWith(u' ')) {
      words.append(u' ');
    }
  }
  if (!words.endsWith(u' ')) words.append(u' ');
  std::string bytes;
  return words.toUTF8String(bytes);
}

bool names_host(const std::string& hosts, const std::string& host) {
  for (const char* before : {" ", "."}) {
    for (const char* after : {" ", ". ", ".."}) {
      if (hosts.find(before + host + after) != std::string::npos) return true;
    }
  }
  return false;
}

std::string checked_pattern(const Rule& rule) {
  std::string pattern = checked_line(rule.pattern, Field::kPattern, 200, Need::kRequired);
  if (rule.kind == Kind::kWord) {
    return checked_line(words_of(pattern, U""), Field::kPattern, 200, Need::kRequired);
  }
  if (const auto scheme = pattern.find("://"); scheme != std::string::npos)
    pattern.erase(0, scheme + 3);
  return Domain::parse(pattern.substr(0, pattern.find_first_of("/?#:"))).ascii();
}

Rule to_rule(const db::Row& row) {
  return {row.get<Kind>("kind"), row.text("pattern"), row.get<Verdict>("action")};
}

}  // namespace

void add(db::Tx& tx, std::optional<BoardId> board, const Rule& rule) {
  if (tx.one("SELECT count(*) FROM filters").integer("count") >= kMaxFilters)
    throw Refusal(Code::kTooManyFilters, {{"limit", kMaxFilters}});
  tx.exec("INSERT INTO filters (board_id, kind, pattern, action) VALUES ($1, $2, $3, $4)",
          {board, rule.kind, checked_pattern(rule), rule.verdict});
}

bool remove(db::Tx& tx, FilterId id) {
  return tx.any("DELETE FROM filters WHERE id = $1 RETURNING 1", {id});
}

std::vector<Filter> list(db::Tx& tx) {
  const db::Rows rows = tx.exec(R"(SELECT f.id, kind, pattern, action, b.name AS board
                                   FROM filters f LEFT JOIN boards b ON b.id = board_id ORDER BY f.id)");
  return db::map(rows, [](const db::Row& row) {
    return Filter{row.get<FilterId>("id"), to_rule(row), row.maybe<std::string>("board")};
  });
}

std::optional<Verdict> check(db::Tx& tx, BoardId board, const std::string& source) {
  const db::Rows rows = tx.exec(R"(SELECT kind, pattern, action FROM filters
                                   WHERE board_id IS NULL OR board_id = $1 ORDER BY action = $2 DESC)",
                                {board, Verdict::kRefuse});
  if (rows.empty()) return std::nullopt;
  const std::string words = words_of(source, U"");
  const std::string hosts = words_of(source, U".-");
  for (const auto& [kind, pattern, verdict] : db::map(rows, to_rule)) {
    const bool matches =
        kind == Kind::kLink
            ? names_host(hosts, pattern) || names_host(hosts, Domain::parse(pattern).display())
            : words.find(" " + pattern + " ") != std::string::npos;
    if (matches) return verdict;
  }
  return std::nullopt;
}

}  // namespace breakroom::filters
