#include "lib/markup/markup.h"

#include "lib/markup/blocks.h"
#include "lib/markup/clean_links.h"
#include "lib/markup/quotes.h"
#include "lib/markup/tokens.h"
#include "lib/text/text.h"

namespace breakroom::markup {

std::string to_source(std::string_view typed) {
  // Marks go first, as one could hide a parameter's name. Then again, as a character that was
  // needed beside a parameter is a mark without it.
  return text::clean(clean_links(text::clean(typed)));
}

bool is_empty(std::string_view source) {
  return split_blocks(source).empty();
}

std::vector<Quote> find_quotes(std::string_view source) {
  std::vector<Quote> quotes;
  for (const Block& block : split_blocks(source)) {
    if (block.kind != Block::Kind::kLine) continue;
    for (const Token& token : tokenize(block.text)) {
      if (token.kind != Token::Kind::kQuote) continue;
      if (const auto typed = read_quote(token.text)) quotes.push_back(typed->quote);
    }
  }
  return quotes;
}

}  // namespace breakroom::markup
