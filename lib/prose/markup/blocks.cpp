#include "lib/prose/markup/blocks.h"

#include <algorithm>
#include <optional>

#include "lib/prose/markup/ascii.h"
#include "lib/prose/markup/lines.h"
#include "lib/prose/text/text.h"

namespace breakroom::markup {
namespace {

constexpr std::size_t kMaxBlankLines = 2;

// Any other word after a fence's backticks is its code, since a poster must lose none.
constexpr std::string_view kLanguages =
    " asm awk bash bat c c# c++ clojure cmake cmd conf console cpp cs csharp css csv dart diff "
    "docker dockerfile elixir erlang f# go golang graphql groovy haskell hcl html http ini java "
    "javascript js json jsx julia kotlin kt latex lisp log lua make makefile markdown matlab md "
    "mermaid nginx none objc ocaml pascal patch perl php plain plaintext powershell properties "
    "proto protobuf ps1 py python python3 r rb regex rs ruby rust sass scala scss sh shell sql "
    "swift terraform tex text toml ts tsv tsx txt typescript vb vba vim vue xml yaml yml zig zsh ";

struct FenceLine {
  std::size_t ticks;
  std::string_view label;
};

std::optional<FenceLine> as_fence(std::string_view line) {
  line = text::strip(line);
  if (!line.starts_with("```")) return std::nullopt;
  const std::size_t ticks = run_length(line, 0);
  if (line.find('`', ticks) != kNowhere) return std::nullopt;
  return FenceLine{ticks, text::strip(line.substr(ticks))};
}

// Where a line's closing backticks start. They end the line, or else stand before a space or a stop
// with none before them, and are then not those of `print("```")` or "type ``` first".
std::size_t closing_in(std::string_view line, std::size_t ticks) {
  const std::size_t at = line.find(std::string(ticks, '`'));
  if (at == kNowhere) return at;
  const std::string_view after = line.substr(at + run_length(line, at));
  if (text::strip(after).empty()) return at;
  const bool touches = text::strip(line.substr(0, at)).empty() || !is_one_of(line[at - 1], " \t");
  return touches && is_one_of(after[0], " \t.,;:!?") && after.find("```") == kNowhere ? at
                                                                                      : kNowhere;
}

// Takes the code and the closing backticks from `rest`, which follows the opening line.
std::string_view take_code(const FenceLine& opening, std::string_view& rest) {
  // What stands after the backticks is code too, unless it only names the language of some.
  const bool names_language = text::is_listed(to_lower(opening.label), kLanguages);
  const bool label_is_code = !opening.label.empty() && (!names_language || text::is_blank(rest));
  const char* begin = label_is_code ? opening.label.data() : rest.data();
  const char* end = label_is_code ? begin + opening.label.size() : begin;
  const char* visible_end = end;
  const char* const source_end = rest.data() + rest.size();
  while (!rest.empty()) {
    const std::string_view line = take_line(rest);
    if (const std::size_t at = closing_in(line, opening.ticks); at != kNowhere) {
      const std::string_view prose = text::strip(line.substr(at + run_length(line, at)));
      if (!prose.empty()) rest = {prose.data(), source_end};
      return {begin, text::strip(line.substr(0, at)).empty() ? end : line.data() + at};
    }
    end = line.data() + line.size();
    if (!text::is_blank(line)) visible_end = end;
  }
  return {begin, visible_end};
}

Block take_block(std::string_view& rest, TableReader& tables) {
  std::string_view after = rest;
  const std::string_view line = take_line(after);
  if (const auto fence = as_fence(line)) {
    rest = after;
    return {{Part::Kind::kFence, take_code(*fence, rest)}};
  }
  if (Table table = tables.take(rest); !table.rows.empty())
    return {{Part::Kind::kCell, {}}, std::move(table)};
  // Backticks that end a line of prose open code, if others follow to close it.
  const std::size_t ticks = line.find('`');
  if (ticks != kNowhere && text::strip(line.substr(ticks)) == "```" &&
      after.find("```") != kNowhere) {
    rest.remove_prefix(ticks);
    return {{Part::Kind::kLine, line.substr(0, ticks)}};
  }
  rest = after;
  return {{Part::Kind::kLine, line}};
}

bool is_blank(const Block& block) {
  return text::is_blank(block.text) &&
         std::ranges::all_of(block.table.rows, [](const Table::Row& row) {
           return std::ranges::all_of(row, text::is_blank);
         });
}

}  // namespace

std::vector<Block> split_blocks(std::string_view source) {
  std::vector<Block> blocks;
  blocks.reserve(std::ranges::count(source, '\n') + 1);
  TableReader tables;
  std::size_t blank_lines = 0;
  while (!source.empty()) {
    Block block = take_block(source, tables);
    if (is_blank(block)) {
      if (block.kind == Block::Kind::kLine && !blocks.empty()) ++blank_lines;
      continue;
    }
    blocks.resize(blocks.size() + std::min(blank_lines, kMaxBlankLines));
    blocks.push_back(std::move(block));
    blank_lines = 0;
  }
  return blocks;
}

std::vector<Part> split_parts(std::string_view source) {
  std::vector<Part> parts;
  const auto add = [&](Part::Kind kind, std::string_view text) {
    if (!text.empty()) parts.push_back({kind, text});
  };
  for (const Block& block : split_blocks(source)) {
    add(block.kind, block.text);
    for (const Table::Row& row : block.table.rows) {
      for (const std::string_view cell : row) add(block.kind, cell);
    }
  }
  return parts;
}

}  // namespace breakroom::markup
