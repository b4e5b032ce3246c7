#include "lib/posting/filters.h"

#include <unicode/uchar.h>
#include <unicode/unistr.h>

#include "lib/mail/address.h"
#include "lib/refusal/refusal.h"
#include "lib/site/fields.h"
#include "lib/text/text.h"

namespace breakroom::posting {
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

std::string checked_pattern(const Filter& filter) {
  std::string pattern = checked_line(filter.pattern, "pattern", 200, Need::kRequired);
  if (!filter.is_link) {
    return checked_line(words_of(pattern, U""), "pattern", 200, Need::kRequired);
  }
  if (const auto scheme = pattern.find("://"); scheme != std::string::npos)
    pattern.erase(0, scheme + 3);
  return Domain::parse(pattern.substr(0, pattern.find_first_of("/?#:"))).ascii();
}

std::vector<std::string> hashed(const Site& site, std::vector<std::string> marks) {
  for (std::string& mark : marks) mark = site.keys.hash("file", mark);
  return marks;
}

}  // namespace

void add_filter(db::Tx& tx, const Filter& filter) {
  if (tx.one("SELECT count(*) FROM filters").integer(0) >= kMaxFilters) {
    throw Refusal(Refusal::Kind::kConflict, "too_many_filters", {{"limit", kMaxFilters}});
  }
  tx.exec("INSERT INTO filters (board_id, kind, pattern, action) VALUES ($1, $2, $3, $4)",
          {filter.board_id, filter.is_link ? "link" : "word", checked_pattern(filter),
           filter.verdict == Verdict::kRefuse ? "refuse" : "hold"});
}

void remove_filter(db::Tx& tx, int id) {
  tx.exec("DELETE FROM filters WHERE id = $1", {id});
}

std::vector<Filter> list_filters(db::Tx& tx) {
  std::vector<Filter> filters;
  for (const db::Row& row :
       tx.exec(R"(SELECT f.id, b.name, f.kind = 'link', f.pattern, f.action = 'refuse'
                  FROM filters f LEFT JOIN boards b ON b.id = f.board_id ORDER BY f.id)")) {
    filters.push_back({.id = row.integer(0),
                       .board = row.text(1),
                       .is_link = row.boolean(2),
                       .pattern = row.text(3),
                       .verdict = row.boolean(4) ? Verdict::kRefuse : Verdict::kHold});
  }
  return filters;
}

Verdict screen(db::Tx& tx, int board_id, const std::string& source) {
  const db::Rows filters = tx.exec(R"(SELECT kind = 'link', pattern, action = 'refuse' FROM filters
                                      WHERE board_id IS NULL OR board_id = $1 ORDER BY 3 DESC)",
                                   {board_id});
  if (filters.empty()) return Verdict::kPass;
  const std::string words = words_of(source, U"");
  const std::string hosts = words_of(source, U".-");
  for (const db::Row& filter : filters) {
    const std::string pattern = filter.text(1);
    const bool matches = filter.boolean(0) ? names_host(hosts, pattern) ||
                                                 names_host(hosts, Domain::parse(pattern).display())
                                           : words.find(" " + pattern + " ") != std::string::npos;
    if (matches) return filter.boolean(2) ? Verdict::kRefuse : Verdict::kHold;
  }
  return Verdict::kPass;
}

void block_file(const Site& site, db::Tx& tx, const std::vector<std::string>& marks) {
  tx.exec("INSERT INTO blocked_files SELECT unnest($1::text[]) ON CONFLICT DO NOTHING",
          {hashed(site, marks)});
}

bool is_blocked(const Site& site, db::Tx& tx, const std::vector<std::string>& marks) {
  return tx.find("SELECT FROM blocked_files WHERE hash = ANY ($1)", {hashed(site, marks)})
      .has_value();
}

}  // namespace breakroom::posting
