#include "lib/prose/markup/plain.h"

#include <algorithm>
#include <map>

#include "lib/prose/markup/ascii.h"
#include "lib/prose/markup/blocks.h"
#include "lib/prose/markup/styles.h"

namespace breakroom::markup {
namespace {

using text::Span;

// The markers or backticks around some text.
struct Pair {
  Span opening;
  Span closing;
  bool is_spoiler = false;
};

// Which bytes of a source show.
class Layout {
 public:
  explicit Layout(std::string_view source) : source_(source), is_marker_(source.size()) {
    std::size_t line_end = kNowhere;
    for (const Block& block : split_blocks(source)) {
      const bool is_line = block.kind == Block::Kind::kLine;
      if (is_line && block.text.empty()) continue;
      if (!text.empty()) show('\n', is_line ? line_end : kNowhere);
      if (is_line) find_pairs(block.text);
      if (block.kind == Block::Kind::kCell) {
        show(block.table);
      } else {
        show(block.text);
      }
      line_end = is_line ? span_of(block.text).end : kNowhere;
    }
  }

  // Returns true if more than spaces shows in this part of a line.
  bool shows_any(Span span) const {
    for (std::size_t at = span.begin; at < span.end; ++at) {
      if (!is_marker_[at] && !is_one_of(source_[at], " \t")) return true;
    }
    return false;
  }

  std::string text;
  std::vector<std::size_t> origins;  // Where each byte of `text` was, or kNowhere for an edge.
  std::vector<Pair> pairs;           // Each comes before those around it.

 private:
  Span span_of(std::string_view part) const {
    const auto begin = static_cast<std::size_t>(part.data() - source_.data());
    return {begin, begin + part.size()};
  }

  void show(char byte, std::size_t origin) {
    text += byte;
    origins.push_back(origin);
  }

  void show(std::string_view part) {
    const Span span = span_of(part);
    for (std::size_t at = span.begin; at < span.end; ++at) {
      if (!is_marker_[at]) show(source_[at], at);
    }
  }

  void show(const Table& table) {
    for (const Table::Row& row : table.rows) {
      if (&row != table.rows.data()) show('\n', kNowhere);
      for (const std::string_view& cell : row) {
        if (&cell != row.data()) show('\t', kNowhere);
        find_pairs(cell);
        for (std::size_t at = 0; table.is_markdown() && at < cell.size(); ++at) {
          if (cell.substr(at).starts_with("\\|")) is_marker_[span_of(cell).begin + at] = true;
        }
        show(cell);
      }
    }
  }

  void add(const Pair& pair) {
    pairs.push_back(pair);
    for (const Span& span : {pair.opening, pair.closing}) {
      for (std::size_t at = span.begin; at < span.end; ++at) is_marker_[at] = true;
    }
  }

  void find_pairs(std::string_view line) {
    const std::vector<Token> tokens = tokenize(line);
    for (const Token& token : tokens) {
      if (token.kind != Token::Kind::kCode) continue;
      const Span code = span_of(token.text);
      const std::size_t ticks = run_length(source_, code.end);
      add({{code.begin - ticks, code.begin}, {code.end, code.end + ticks}});
    }
    std::vector<Span> open;
    for (const Edge& edge : pair_styles(tokens)) {
      if (edge.opens) {
        open.push_back(span_of(edge.markers));
      } else {
        add({open.back(), span_of(edge.markers), edge.style == Style::kSpoiler});
        open.pop_back();
      }
    }
  }

  std::string_view source_;
  std::vector<bool> is_marker_;
};

// The parts of the source that `spans` show. No cut takes a fence's or a cell's edge.
std::vector<Span> cuts_of(const Layout& layout, const std::vector<Span>& spans) {
  std::vector<Span> cuts;
  for (const Span& span : spans) {
    bool is_open = false;
    for (std::size_t at = span.begin; at < span.end; ++at) {
      const std::size_t origin = layout.origins.at(at);
      if (origin != kNowhere && !is_open) cuts.push_back({origin});
      is_open = origin != kNowhere;
      if (is_open) cuts.back().end = origin + 1;
    }
  }
  return cuts;
}

const Span* cut_at(const std::vector<Span>& cuts, std::size_t at) {
  const auto cut = std::ranges::upper_bound(cuts, at, {}, &Span::end);
  return cut != cuts.end() && cut->holds(at) ? &*cut : nullptr;
}

}  // namespace

std::string plain_text(std::string_view source) {
  return Layout(source).text;
}

std::string plain_text_without_spoilers(std::string_view source) {
  const Layout layout(source);
  std::vector<bool> is_covered(source.size());
  for (const Pair& pair : layout.pairs) {
    for (std::size_t at = pair.opening.end; pair.is_spoiler && at < pair.closing.begin; ++at)
      is_covered[at] = true;
  }
  std::string shown;
  bool was_covered = false;
  for (std::size_t at = 0; at < layout.text.size(); ++at) {
    const bool covers = layout.origins[at] != kNowhere && is_covered[layout.origins[at]];
    if (!covers) shown += layout.text[at];
    if (covers && !was_covered) shown += kCover;
    was_covered = covers;
  }
  return shown;
}

std::string replace_plain(std::string_view source, const std::vector<Span>& spans,
                          std::string_view with) {
  const Layout layout(source);
  const std::vector<Span> cuts = cuts_of(layout, spans);
  std::vector<bool> stays(source.size(), true);
  const auto set = [&](Span span, bool value) {
    for (std::size_t at = span.begin; at < span.end; ++at) stays[at] = value;
  };
  std::map<std::size_t, std::string> added;  // Before that byte.
  for (const Span& cut : cuts) {
    set(cut, false);
    added[cut.begin] = with;
  }
  for (const auto& [opening, closing, is_spoiler] : layout.pairs) {
    const Span* first = cut_at(cuts, opening.begin);
    const Span* last = cut_at(cuts, closing.begin);
    if (first == nullptr && last == nullptr) continue;
    const Span rest{first != nullptr ? first->end : opening.end,
                    last != nullptr ? last->begin : closing.begin};
    const bool has_rest = layout.shows_any(rest);
    set(closing, has_rest);
    set(opening, has_rest && first == nullptr);
    if (has_rest && first != nullptr) {
      // A marker opens nothing before a space.
      std::size_t at = rest.begin;
      while (is_one_of(source[at], " \t") || (!stays[at] && !added.contains(at))) ++at;
      added[at].insert(0, opening.of(source));
    }
  }
  std::string result;
  for (std::size_t at = 0; at < source.size(); ++at) {
    if (const auto text = added.find(at); text != added.end()) result += text->second;
    if (stays[at]) result += source[at];
  }
  return result;
}

}  // namespace breakroom::markup
