#include "lib/prose/markup/styles.h"

#include <algorithm>
#include <span>

#include "lib/prose/text/characters.h"

namespace breakroom::markup {
namespace {

// Bounds both the nesting and the search for an opener. Past it, the oldest opener is text.
constexpr std::size_t kMaxOpeners = 8;
// Bold and italic at once. A longer run is a rule, or hides a password.
constexpr std::size_t kLongestOpener = 3;

Style style_of(std::string_view markers) {
  if (markers.front() == '~') return Style::kStrike;
  if (markers.front() == '|') return Style::kSpoiler;
  return markers.size() == 1 ? Style::kItalic : Style::kBold;
}

// The next run of the first token's markers, if any.
const Token* next_run(std::span<const Token> from) {
  const auto next = std::find_if(from.begin() + 1, from.end(), [&](const Token& token) {
    return token.kind == Token::Kind::kMarkers && token.text.front() == from.front().text.front();
  });
  return next == from.end() ? nullptr : &*next;
}

// In *a**b**c* the first ** opens bold, but in *a**b* it parts two italics.
bool opens_bold(std::span<const Token> from) {
  if (!from.front().may_open || from.front().text != "**") return false;
  const Token* next = next_run(from);
  return next != nullptr && next->may_close && next->text.size() > 1;
}

// In **what the f**k is this** the run inside a word leaves the style to the last one.
bool leaves_closing_to_next(std::span<const Token> from) {
  const Token& token = from.front();
  const Token* next = token.is_inside_word ? next_run(from) : nullptr;
  if (next == nullptr || next->text != token.text || !next->may_close) return false;
  const std::string_view between(token.text.data() + token.text.size(), next->text.data());
  return text::is_word_character(text::character_at(between, 0)) &&
         (!next->may_open || between.find(' ') != between.npos);
}

class Pairing {
 public:
  explicit Pairing(std::size_t tokens) { edges_.reserve(tokens); }

  void add(std::span<const Token> from) {
    const Token& token = from.front();
    std::string_view run = token.text;
    const auto is_its_opener = [&](const Opener& opener) {
      return !opener.is_inside_word && opener == run;
    };
    if (std::ranges::any_of(openers_, is_its_opener) && leaves_closing_to_next(from)) return;
    if (token.may_close) {
      const bool only_bold = opens_bold(from);
      while (close_one(run, only_bold)) {
      }
    }
    if (token.in_link_tail) {
      // The spare markers go first, to stay with the link.
      for (auto edge = edges_.rbegin(); edge != edges_.rend(); ++edge) {
        if (edge->markers.data() < token.text.data()) break;
        edge->markers = {edge->markers.data() + run.size(), edge->markers.size()};
      }
    }
    if (token.may_open && !run.empty() && run.size() <= kLongestOpener) {
      if (openers_.size() == kMaxOpeners) openers_.erase(openers_.begin());
      openers_.push_back({run, token.is_inside_word});
    }
  }

  void end_word() {
    std::erase_if(openers_, [](const Opener& opener) { return opener.is_inside_word; });
  }

  std::vector<Edge> edges() && { return std::move(edges_); }

 private:
  struct Opener : std::string_view {
    bool is_inside_word;
  };

  // Closes a style with the first markers of `run`, and takes them from it.
  bool close_one(std::string_view& run, bool only_bold) {
    if (run.empty()) return false;
    if (run.front() != '*') return close(run, 2);
    if (run.size() > 2) {
      const auto nearest = std::find_if(openers_.rbegin(), openers_.rend(),
                                        [](auto opener) { return opener.starts_with('*'); });
      return nearest != openers_.rend() && close(run, nearest->size() == 2 ? 2 : 1);
    }
    return close(run, 2) || (!only_bold && close(run, 1));
  }

  bool close(std::string_view& run, std::size_t size) {
    if (run.size() < size) return false;
    const auto opener = std::find_if(openers_.rbegin(), openers_.rend(), [&](auto markers) {
      return markers.starts_with(run.front()) &&
             (markers.size() == size || markers.size() == kLongestOpener);
    });
    if (opener == openers_.rend()) return false;
    const Style style = style_of(run.substr(0, size));
    const Edge opening{opener->substr(opener->size() - size), style, true};
    // Only pairs inside this one are passed over, so an edge moves once for each level of nesting.
    const auto before = std::find_if(edges_.rbegin(), edges_.rend(), [&](const Edge& edge) {
      return edge.markers.data() < opening.markers.data();
    });
    edges_.insert(before.base(), opening);
    edges_.push_back({run.substr(0, size), style, false});
    run.remove_prefix(size);
    opener->remove_suffix(size);
    // The first pair to close wins: what opened inside it and is still open is text.
    openers_.erase(opener->empty() ? opener.base() - 1 : opener.base(), openers_.end());
    return true;
  }

  std::vector<Opener> openers_;
  std::vector<Edge> edges_;
};

}  // namespace

std::vector<Edge> pair_styles(const std::vector<Token>& tokens) {
  Pairing pairing(tokens.size());
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (tokens[i].kind == Token::Kind::kMarkers) pairing.add(std::span(tokens).subspan(i));
    if (tokens[i].text.find_first_of(" \t") != std::string_view::npos) pairing.end_word();
  }
  return std::move(pairing).edges();
}

}  // namespace breakroom::markup
