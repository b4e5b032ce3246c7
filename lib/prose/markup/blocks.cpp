#include "lib/prose/markup/blocks.h"

#include <algorithm>
#include <optional>

#include "lib/prose/markup/ascii.h"
#include "lib/prose/text/text.h"

namespace breakroom::markup {
namespace {

constexpr std::size_t kMaxBlankLines = 2;
constexpr std::size_t kMaxLanguageLength = 20;

std::string_view take_line(std::string_view& rest) {
  const std::string_view line = rest.substr(0, rest.find('\n'));
  rest.remove_prefix(std::min(line.size() + 1, rest.size()));
  return line;
}

std::string_view strip(std::string_view line) {
  const std::size_t first = line.find_first_not_of(" \t");
  if (first == kNowhere) return {};
  return line.substr(first, line.find_last_not_of(" \t") + 1 - first);
}

struct FenceLine {
  std::size_t ticks;
  std::string_view label;
};

std::optional<FenceLine> as_fence(std::string_view line) {
  line = strip(line);
  if (!line.starts_with("```")) return std::nullopt;
  const std::size_t ticks = run_length(line, 0);
  if (line.find('`', ticks) != kNowhere) return std::nullopt;
  return FenceLine{ticks, strip(line.substr(ticks))};
}

bool names_language(std::string_view label) {
  return label.size() <= kMaxLanguageLength && std::ranges::all_of(label, [](char c) {
           return is_alphanumeric(c) || is_one_of(c, "+#-_");
         });
}

// Takes the code and the closing line from `rest`, which follows the opening line.
std::string_view take_code(const FenceLine& opening, std::string_view& rest) {
  // What stands after the backticks is code too, unless it only names the language of some.
  const bool label_is_code =
      !opening.label.empty() && (!names_language(opening.label) || text::is_blank(rest));
  const char* begin = label_is_code ? opening.label.data() : rest.data();
  const char* end = label_is_code ? begin + opening.label.size() : begin;
  const char* visible_end = end;
  while (!rest.empty()) {
    const std::string_view line = take_line(rest);
    const auto closing = as_fence(line);
    if (closing && closing->ticks >= opening.ticks && closing->label.empty()) return {begin, end};
    end = line.data() + line.size();
    if (!text::is_blank(line)) visible_end = end;
  }
  return {begin, visible_end};
}

}  // namespace

std::vector<Block> split_blocks(std::string_view source) {
  std::vector<Block> blocks;
  blocks.reserve(std::ranges::count(source, '\n') + 1);
  std::size_t blank_lines = 0;
  while (!source.empty()) {
    Block block{Block::Kind::kLine, take_line(source)};
    if (const auto fence = as_fence(block.text)) {
      block = {Block::Kind::kFence, take_code(*fence, source)};
    }
    if (text::is_blank(block.text)) {
      if (block.kind == Block::Kind::kLine && !blocks.empty()) ++blank_lines;
      continue;
    }
    blocks.insert(blocks.end(), std::min(blank_lines, kMaxBlankLines), {Block::Kind::kLine, {}});
    blocks.push_back(block);
    blank_lines = 0;
  }
  return blocks;
}

}  // namespace breakroom::markup
