#include "lib/forum/filters/filters.h"

#include <algorithm>
#include <set>
#include <variant>

#include "lib/base/refusal/refusal.h"
#include "lib/forum/filters/hosts.h"
#include "lib/prose/fields.h"
#include "lib/prose/markup/plain.h"
#include "lib/prose/words/pattern.h"

namespace breakroom::filters {
namespace {

constexpr int kMaxFilters = 2000;

Rule to_rule(const db::Row& row) {
  return {row.get<Kind>("kind"), row.text("pattern"), row.get<Verdict>("action")};
}

// A marker that styles nothing shows, but a reader still sees the word around it.
std::string without_markers(std::string source) {
  std::erase_if(source, [](char byte) {
    return std::string_view("*~|`").find(byte) != std::string_view::npos;
  });
  return source;
}

// A post's text, as filters read it.
class Sample {
 public:
  explicit Sample(const std::string& source) {
    for (const std::string& text : std::set{markup::plain_text(source), without_markers(source)}) {
      const auto& words = readings_.emplace_back(words::split(text));
      vocabularies_.emplace_back(words);
      hosts_.add(text, words);
    }
  }

  bool has(const HostPattern& host) const { return host.is_in(hosts_); }
  bool has(const words::Pattern& pattern) const {
    for (std::size_t at = 0; at < readings_.size(); ++at) {
      if (pattern.may_be_in(vocabularies_[at]) && !pattern.find_in(readings_[at]).empty())
        return true;
    }
    return false;
  }

 private:
  std::vector<std::vector<words::Word>> readings_;
  std::vector<words::Vocabulary> vocabularies_;
  HostsInText hosts_;
};

struct Compiled {
  using Pattern = std::variant<words::Pattern, HostPattern>;

  Compiled(const Rule& its_rule, std::optional<BoardId> its_board)
      : rule(its_rule),
        board(its_board),
        meaning(meaning_of({FilterId(0), rule})),
        pattern(rule.kind == Kind::kLink ? Pattern(HostPattern(host_of(rule.pattern)))
                                         : Pattern(words::Pattern(rule.pattern))) {}

  bool holds_on(std::optional<BoardId> place) const { return !board || board == place; }
  bool matches(const Sample& sample) const {
    return std::visit([&](const auto& sought) { return sample.has(sought); }, pattern);
  }

  Rule rule;
  std::optional<BoardId> board;
  std::string meaning;
  Pattern pattern;
};

struct CompiledFilters {
  std::string version;
  std::map<std::string, Compiled> by_row;  // A change compiles only the rows that are new.
};

// The version is read first, so the filters are no older than it.
const CompiledFilters& all_compiled(ReadTx& tx) {
  auto& known = tx.db.memo<CompiledFilters>();
  const std::string version = tx.one("SELECT filters_version FROM site").text("filters_version");
  if (version == known.version) return known;
  CompiledFilters next{version};
  for (const db::Row& row : tx.exec("SELECT *, f::text AS whole FROM filters f")) {
    const std::string whole = row.text("whole");
    if (auto old = known.by_row.extract(whole)) {
      next.by_row.insert(std::move(old));
    } else {
      next.by_row.try_emplace(whole, to_rule(row), row.maybe<BoardId>("board_id"));
    }
  }
  return known = std::move(next);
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
  const Sample sample(source);
  std::vector<Filter> found;
  std::ranges::copy_if(filters, std::back_inserter(found), [&](const Filter& filter) {
    return Compiled(filter.rule, std::nullopt).matches(sample);
  });
  return found;
}

FilterId add(WriteTx& tx, std::optional<BoardId> board, const Rule& rule) {
  const Filter added = understand(rule);
  const std::string meaning = meaning_of(added);
  tx.script("LOCK filters IN SHARE ROW EXCLUSIVE MODE");  // Or two admins could add the same.
  const auto& others = all_compiled(tx).by_row;
  if (std::ssize(others) >= kMaxFilters)
    throw Refusal(Code::kTooManyFilters, {{"limit", kMaxFilters}});
  for (const auto& [whole, other] : others) {
    const bool is_sterner_here = board && !other.board && rule.verdict > other.rule.verdict;
    if (other.holds_on(board) && other.rule.kind == rule.kind && other.meaning == meaning &&
        !is_sterner_here)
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
  return db::map(
      tx.exec(R"(SELECT f.*, b.name AS board FROM filters f
                            LEFT JOIN boards b ON b.id = board_id ORDER BY f.id)"),
      [](const db::Row& row) {
        return Filter{row.get<FilterId>("id"), to_rule(row), row.maybe<std::string>("board")};
      });
}

std::optional<Verdict> check(ReadTx& tx, BoardId board, const std::string& source) {
  std::optional<Verdict> sternest;
  std::optional<Sample> sample;
  for (const auto& [whole, filter] : all_compiled(tx).by_row) {
    if (!filter.holds_on(board) || sternest >= filter.rule.verdict) continue;
    if (filter.matches(sample ? *sample : sample.emplace(source))) sternest = filter.rule.verdict;
  }
  return sternest;
}

}  // namespace breakroom::filters
