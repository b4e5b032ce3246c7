#include "lib/forum/filters/filters.h"

#include <algorithm>

#include "lib/base/refusal/refusal.h"
#include "lib/forum/filters/hosts.h"
#include "lib/prose/fields.h"
#include "lib/prose/markup/plain.h"
#include "lib/prose/words/pattern.h"

namespace breakroom::filters {
namespace {

constexpr int kMaxFilters = 2000;

const std::string kSelect = R"(SELECT f.id, kind, pattern, action, b.name AS board
                               FROM filters f LEFT JOIN boards b ON b.id = board_id )";

Filter to_filter(const db::Row& row) {
  return {row.get<FilterId>("id"),
          {row.get<Kind>("kind"), row.text("pattern"), row.get<Verdict>("action")},
          row.maybe<std::string>("board")};
}

// Returns the filters for all boards, and those for this one.
std::vector<Filter> in_force(ReadTx& tx, std::optional<BoardId> board) {
  return db::map(tx.exec(kSelect + "WHERE board_id IS NULL OR board_id = $1", {board}), to_filter);
}

// A marker that styles nothing shows, but a reader still sees the word around it.
std::string without_markers(std::string source) {
  std::erase_if(source, [](char byte) {
    return std::string_view("*~|`").find(byte) != std::string_view::npos;
  });
  return source;
}

}  // namespace

Filter understand(const Rule& typed) {
  Filter filter{FilterId(0), typed};
  std::string& pattern = filter.rule.pattern;
  pattern = checked_line(pattern, Field::kPattern, 200, Need::kRequired);
  if (typed.kind == Kind::kLink) pattern = host_of(pattern).ascii();
  if (meaning_of(filter).empty()) throw missing(Field::kPattern);
  return filter;
}

std::string meaning_of(const Filter& filter) {
  const Rule& rule = filter.rule;
  return rule.kind == Kind::kLink ? host_of(rule.pattern).display()
                                  : words::Pattern(rule.pattern).str();
}

std::vector<Filter> matching(const std::vector<Filter>& filters, const std::string& source) {
  if (filters.empty()) return {};
  const std::string plain = markup::plain_text(source);
  const std::string unmarked = without_markers(source);
  const auto seen = words::split(plain);
  const auto seen_unmarked =
      unmarked == plain ? std::vector<words::Word>() : words::split(unmarked);
  const std::string hosts = hosts_in(plain, seen) + hosts_in(unmarked, seen_unmarked);

  std::vector<Filter> found;
  std::ranges::copy_if(filters, std::back_inserter(found), [&](const Filter& filter) {
    if (filter.rule.kind == Kind::kLink) return names_host(hosts, host_of(filter.rule.pattern));
    const words::Pattern pattern(filter.rule.pattern);
    return !pattern.find_in(seen).empty() || !pattern.find_in(seen_unmarked).empty();
  });
  return found;
}

FilterId add(WriteTx& tx, std::optional<BoardId> board, const Rule& rule) {
  const Filter added = understand(rule);
  const std::string meaning = meaning_of(added);
  tx.script("LOCK filters IN SHARE ROW EXCLUSIVE MODE");  // Or two admins could add the same.
  if (tx.one("SELECT count(*) FROM filters").integer("count") >= kMaxFilters)
    throw Refusal(Code::kTooManyFilters, {{"limit", kMaxFilters}});
  for (const Filter& other : in_force(tx, board)) {
    const bool is_sterner_here = board && !other.board && rule.verdict > other.rule.verdict;
    if (other.rule.kind == rule.kind && meaning_of(other) == meaning && !is_sterner_here)
      throw Refusal(Code::kFilterExists, {{"pattern", other.rule.pattern}});
  }
  const db::Row row = tx.one(R"(INSERT INTO filters (board_id, kind, pattern, action)
                                VALUES ($1, $2, $3, $4) RETURNING id)",
                             {board, rule.kind, added.rule.pattern, rule.verdict});
  return row.get<FilterId>("id");
}

void remove(WriteTx& tx, FilterId id) {
  tx.exec("DELETE FROM filters WHERE id = $1", {id});
}

std::vector<Filter> list(ReadTx& tx) {
  return db::map(tx.exec(kSelect + "ORDER BY f.id"), to_filter);
}

std::optional<Verdict> check(ReadTx& tx, BoardId board, const std::string& source) {
  std::optional<Verdict> sternest;
  for (const Filter& filter : matching(in_force(tx, board), source))
    sternest = std::max(sternest.value_or(Verdict::kHold), filter.rule.verdict);
  return sternest;
}

}  // namespace breakroom::filters
