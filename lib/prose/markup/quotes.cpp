#include "lib/prose/markup/quotes.h"

#include <algorithm>
#include <charconv>

#include "lib/prose/markup/ascii.h"

namespace breakroom::markup {
namespace {

constexpr std::size_t kMaxBoardLength = 20;

// Takes a number from `rest`. Gives 0 if there is none, or if it is too large.
int take_number(std::string_view& rest) {
  int number = 0;
  if (rest.empty() || !is_digit(rest.front())) return 0;
  const char* end = std::from_chars(rest.data(), rest.data() + rest.size(), number).ptr;
  rest.remove_prefix(end - rest.data());
  return number;
}

}  // namespace

std::optional<TypedQuote> read_quote(std::string_view text) {
  if (!text.starts_with(">>")) return std::nullopt;
  std::string_view rest = text.substr(2);
  Quote quote;
  if (rest.starts_with('/')) {
    const std::size_t size = rest.substr(1, kMaxBoardLength + 1).find('/');
    if (size == 0 || size == std::string_view::npos) return std::nullopt;
    quote.board = to_lower(rest.substr(1, size));
    if (!std::ranges::all_of(quote.board, is_alphanumeric)) return std::nullopt;
    rest.remove_prefix(size + 2);
  }
  quote.post = take_number(rest);
  if (quote.post != 0 && rest.size() > 1 && rest[0] == '#' && is_digit(rest[1])) {
    rest.remove_prefix(1);
    quote.thread = quote.post;
    quote.post = take_number(rest);
  }
  if (quote.post == 0 || (!quote.board.empty() && !quote.thread)) return std::nullopt;
  return TypedQuote{quote, text.size() - rest.size()};
}

}  // namespace breakroom::markup
