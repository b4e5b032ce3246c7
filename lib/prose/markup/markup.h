// The markup of posts. docs/markup.md has the syntax.
#pragma once

#include <compare>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace breakroom::markup {

// A quote as typed: `>>2` has no board or thread, `>>7#2` has no board.
struct Quote {
  std::string board;  // In lower case.
  std::optional<int> thread;
  int post = 0;

  friend bool operator==(const Quote&, const Quote&) = default;
};

// The source that is stored for typed text: `text::clean`, with no mark in its links, its letters
// or its spacing. Idempotent. Expects valid UTF-8. The other functions expect its result.
std::string to_source(std::string_view typed);

// The source with what `change` gives in place of each link, in code too.
std::string change_links_of(std::string_view source,
                            const std::function<std::string(std::string_view link)>& change);

inline constexpr std::size_t kMaxTableColumns = 50;
inline constexpr std::size_t kMaxTableCells = 5000;  // In all the tables of a source.
bool has_too_large_tables(std::string_view source);

// Returns true if the source would draw nothing.
bool is_empty(std::string_view source);

// Each quote outside code, in order, repeats included.
std::vector<Quote> find_quotes(std::string_view source);

// The source with each quote that `change` alters spelt anew.
std::string respell_quotes(std::string_view source, const std::function<Quote(Quote)>& change);

// Gives the path that a quote links to, or "" to leave the quote as text.
using QuoteLinker = std::function<std::string(const Quote&)>;

// Well-nested HTML with no tag but ours, in time linear in the source.
std::string render(std::string_view source, const QuoteLinker& link);

// `render`'s HTML with each quote whose path `is_dead` struck out, and no longer a link.
std::string strike_quotes(std::string_view html,
                          const std::function<bool(std::string_view path)>& is_dead);

// `render`'s HTML with a row of blocks for each spoiler, for where our stylesheet does not reach.
std::string cover_spoilers(std::string_view html);

// At most `limit` characters of what `render`'s HTML says, as one plain line without its spoilers.
// The HTML may be cut short anywhere between two characters.
std::string excerpt(std::string_view html, std::size_t limit);

}  // namespace breakroom::markup
