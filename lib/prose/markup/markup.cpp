#include "lib/prose/markup/markup.h"

#include "lib/prose/markup/blocks.h"
#include "lib/prose/markup/quotes.h"
#include "lib/prose/markup/tokens.h"

namespace breakroom::markup {
namespace {

// The callback also gets the quote's own part of the source.
template <class Each>
void for_each_quote(std::string_view source, Each each) {
  for (const Part& part : split_parts(source)) {
    if (part.kind == Part::Kind::kFence) continue;
    for (const Token& token : tokenize(part.text)) {
      if (token.kind != Token::Kind::kQuote) continue;
      if (const auto typed = read_quote(token.text))
        each(typed->quote, token.text.substr(0, typed->size));
    }
  }
}

}  // namespace

bool has_too_large_tables(std::string_view source) {
  std::size_t cells = 0;
  for (const Block& block : split_blocks(source)) {
    if (block.kind != Block::Kind::kCell) continue;
    cells += block.table.rows.size() * block.table.columns();
    if (block.table.columns() > kMaxTableColumns) return true;
  }
  return cells > kMaxTableCells;
}

bool is_empty(std::string_view source) {
  return split_blocks(source).empty();
}

std::vector<Quote> find_quotes(std::string_view source) {
  std::vector<Quote> quotes;
  for_each_quote(source, [&](const Quote& quote, std::string_view) { quotes.push_back(quote); });
  return quotes;
}

std::string respell_quotes(std::string_view source, const std::function<Quote(Quote)>& change) {
  std::string respelt;
  const char* copied = source.data();
  for_each_quote(source, [&](const Quote& typed, std::string_view text) {
    const Quote quote = change(typed);
    if (quote == typed) return;
    respelt.append(copied, text.data()).append(">>");
    if (!quote.board.empty()) respelt += "/" + quote.board + "/";
    if (quote.thread) respelt += std::to_string(*quote.thread) + "#";
    respelt += std::to_string(quote.post);
    copied = text.data() + text.size();
  });
  return respelt.append(copied, source.data() + source.size());
}

}  // namespace breakroom::markup
