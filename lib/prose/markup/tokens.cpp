#include "lib/prose/markup/tokens.h"

#include <unordered_map>

#include "lib/prose/markup/ascii.h"
#include "lib/prose/markup/links/extent.h"
#include "lib/prose/markup/markers.h"
#include "lib/prose/markup/quotes.h"
#include "lib/prose/text/characters.h"
#include "lib/prose/text/text.h"

namespace breakroom::markup {
namespace {

using Kind = Token::Kind;

constexpr std::string_view kMarkers = "*~|";

class Tokenizer {
 public:
  explicit Tokenizer(std::string_view line) : line_(line) {
    tokens_.reserve(line.size());  // Growing by steps would copy them, and touch twice the pages.
    for (std::size_t at = line.find('`'); at != kNowhere;) {
      const std::size_t ticks = run_length(line, at);
      last_run_of_ticks_[ticks] = at;
      at = line.find('`', at + ticks);
    }
  }

  std::vector<Token> run() && {
    while (at_ < line_.size()) {
      if (!take_code() && !take_quote() && !take_link() && !take_markers()) take_text(1);
    }
    return std::move(tokens_);
  }

 private:
  void take(const Token& token) {
    tokens_.push_back(token);
    at_ += token.text.size();
  }

  void take_text(std::size_t size) {
    if (tokens_.empty() || tokens_.back().kind != Kind::kText || tokens_.back().in_link_tail) {
      tokens_.push_back({line_.substr(at_, 0)});
    }
    std::string_view& text = tokens_.back().text;
    text = {text.data(), text.size() + size};
    at_ += size;
  }

  std::size_t closing_ticks(std::size_t ticks) const {
    const char* stops = is_inside_word(line_, at_) ? "` \t" : "`";
    std::size_t end = line_.find_first_of(stops, at_ + ticks);
    while (line_[end] == '`' && run_length(line_, end) != ticks)
      end = line_.find_first_of(stops, end + run_length(line_, end));
    return line_[end] == '`' ? end : kNowhere;
  }

  bool take_code() {
    if (line_[at_] != '`') return false;
    const std::size_t ticks = run_length(line_, at_);
    // Knowing that a search would fail is what makes many unmatched runs linear.
    const std::size_t end = last_run_of_ticks_.at(ticks) == at_ ? kNowhere : closing_ticks(ticks);
    if (end == kNowhere) {
      take_text(ticks);
      return true;
    }
    const std::string_view code = line_.substr(at_ + ticks, end - at_ - ticks);
    if (text::is_blank(code)) {
      take_text(code.size() + 2 * ticks);
    } else {
      take({code, Kind::kCode});
      at_ += 2 * ticks;
    }
    return true;
  }

  bool take_quote() {
    const auto typed = read_quote(line_.substr(at_));
    if (typed) take({line_.substr(at_, typed->size), Kind::kQuote});
    return typed.has_value();
  }

  bool take_link() {
    if (scheme_length(line_.substr(at_)) == 0) return false;
    if (is_alphanumeric(text::character_before(line_, at_))) return false;
    const std::string_view extent = link_extent(line_, at_);
    const std::string_view link = without_tail(extent);
    take({link, Kind::kLink});
    for (std::string_view tail = extent.substr(link.size()); !tail.empty();) {
      const bool markers = is_one_of(tail.front(), kMarkers);
      const std::string_view part =
          tail.substr(0, markers ? run_length(tail, 0) : tail.find_first_of(kMarkers));
      take({.text = part,
            .kind = markers ? Kind::kMarkers : Kind::kText,
            .may_close = markers,
            .in_link_tail = true});
      tail.remove_prefix(part.size());
    }
    return true;
  }

  bool take_markers() {
    if (!is_one_of(line_[at_], kMarkers)) return false;
    const std::size_t size = run_length(line_, at_);
    const MarkerRoles roles = marker_roles(line_, at_, size);
    if (roles.may_open || roles.may_close) {
      take({line_.substr(at_, size), Kind::kMarkers, roles.may_open, roles.may_close,
            is_inside_word(line_, at_)});
    } else {
      take_text(size);
    }
    return true;
  }

  std::string_view line_;
  std::size_t at_ = 0;
  std::unordered_map<std::size_t, std::size_t> last_run_of_ticks_;  // By length.
  std::vector<Token> tokens_;
};

}  // namespace

std::vector<Token> tokenize(std::string_view line) {
  return Tokenizer(line).run();
}

}  // namespace breakroom::markup
