#include <algorithm>
#include <array>
#include <span>

#include "lib/prose/markup/blocks.h"
#include "lib/prose/markup/html.h"
#include "lib/prose/markup/links/extent.h"
#include "lib/prose/markup/markup.h"
#include "lib/prose/markup/quotes.h"
#include "lib/prose/markup/styles.h"
#include "lib/prose/markup/tokens.h"

namespace breakroom::markup {
namespace {

struct Tags {
  std::string_view opening;
  std::string_view closing;
};

// The tags are in the order of Style.
constexpr std::array<Tags, 4> kStyleTags{{{"<em>", "</em>"},
                                          {"<strong>", "</strong>"},
                                          {"<del>", "</del>"},
                                          {R"(<span class="spoiler">)", "</span>"}}};
constexpr Tags kCode{"<code>", "</code>"};
constexpr Tags kFence{"<pre><code>", "</code></pre>"};
constexpr Tags kGreentext{kGreentextStart, "</span>"};
// These are in the order of Table::Align.
constexpr std::array kAligns{"", R"( class="center")", R"( class="end")"};

// A column of `>` grows the most as HTML. Room that is never written costs nothing, where growing
// by steps copies the HTML to fresh pages.
constexpr std::size_t kMostGrowth = 20;

const char* end_of(std::string_view text) {
  return text.data() + text.size();
}

class Writer {
 public:
  explicit Writer(const QuoteLinker& link) : link_(link) {}

  std::string write(std::string_view source) && {
    html_.reserve(source.size() * kMostGrowth);
    bool after_line = false;
    for (const Block& block : split_blocks(source)) {
      const bool is_line = block.kind == Block::Kind::kLine;
      if (is_line && after_line) html_ += "<br>";
      if (is_line) {
        write_line(block.text);
      } else if (block.kind == Block::Kind::kFence) {
        write_element(kFence, block.text);
      } else {
        write_table(block.table);
      }
      after_line = is_line;
    }
    return std::move(html_);
  }

 private:
  void write_line(std::string_view line) {
    const bool green = line.starts_with('>') && !read_quote(line);
    if (green) html_ += kGreentext.opening;
    write_prose(line);
    if (green) html_ += kGreentext.closing;
  }

  // A keyboard scrolls only what can take the focus.
  void write_table(const Table& table) {
    const std::size_t columns = std::min(table.columns(), kMaxTableColumns);
    drops_escapes_ = table.is_markdown();
    html_ += R"(<table tabindex="0">)";
    for (const Table::Row& row : table.rows) {
      const char* tag = table.is_markdown() && &row == table.rows.data() ? "th" : "td";
      html_ += "<tr>";
      for (std::size_t at = 0; at < std::max(columns, row.size()); ++at) {
        const auto align = at < table.aligns.size() ? table.aligns[at] : Table::Align::kStart;
        html_.append("<").append(tag).append(kAligns.at(static_cast<std::size_t>(align))) += '>';
        if (at < row.size()) write_prose(row[at]);
        html_.append("</").append(tag) += '>';
      }
      html_ += "</tr>";
    }
    html_ += "</table>";
    drops_escapes_ = false;
  }

  void write_prose(std::string_view line) {
    const std::vector<Token> tokens = tokenize(line);
    const std::vector<Edge> all_edges = pair_styles(tokens);
    std::span<const Edge> edges = all_edges;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      std::string_view text = tokens[i].text;
      switch (tokens[i].kind) {
        case Token::Kind::kCode:
          write_element(kCode, text);
          break;
        case Token::Kind::kQuote:
          write_quote(text);
          break;
        case Token::Kind::kLink:
          while (i + 1 < tokens.size() && tokens[i + 1].in_link_tail) ++i;
          write_link({text.data(), end_of(tokens[i].text)}, edges);
          break;
        case Token::Kind::kText:
        case Token::Kind::kMarkers:
          write_styled(text, edges);
          break;
      }
    }
  }

  // Writes tags for the edges that lie in `text`, and takes them from `edges`.
  void write_styled(std::string_view text, std::span<const Edge>& edges) {
    for (; !edges.empty() && edges.front().markers.data() < end_of(text);
         edges = edges.subspan(1)) {
      const Edge& edge = edges.front();
      const Tags& tags = kStyleTags.at(static_cast<std::size_t>(edge.style));
      write_text({text.data(), edge.markers.data()});
      html_ += edge.opens ? tags.opening : tags.closing;
      text = {end_of(edge.markers), end_of(text)};
    }
    write_text(text);
  }

  // A link retains its tail up to the first marker that closes a style.
  void write_link(std::string_view extent, std::span<const Edge>& edges) {
    const char* end = end_of(extent);
    if (!edges.empty()) end = std::min(end, edges.front().markers.data());
    const std::string_view url = without_punctuation({extent.data(), end});
    write_anchor(url, R"(rel="nofollow noopener noreferrer")", url);
    write_styled(extent.substr(url.size()), edges);
  }

  void write_quote(std::string_view text) {
    const auto typed = read_quote(text);
    const std::string path = typed ? link_(typed->quote) : "";
    if (path.empty()) {
      write_text(text);
    } else {
      write_anchor(path, R"(class="quote")", text);
    }
  }

  void write_anchor(std::string_view href, std::string_view attributes, std::string_view text) {
    html_ += kLinkStart;
    write_text(href);
    html_.append("\" ").append(attributes);
    write_element({">", "</a>"}, text);
  }

  void write_element(const Tags& tags, std::string_view text) {
    html_ += tags.opening;
    write_text(text);
    html_ += tags.closing;
  }

  void write_text(std::string_view text) {
    for (const char c : text) {
      if (c == '|' && drops_escapes_ && html_.ends_with('\\')) {
        html_.back() = c;
      } else {
        append_escaped(html_, c);
      }
    }
  }

  const QuoteLinker& link_;
  std::string html_;
  bool drops_escapes_ = false;
};

}  // namespace

std::string render(std::string_view source, const QuoteLinker& link) {
  return Writer(link).write(source);
}

std::string strike_quotes(std::string_view html,
                          const std::function<bool(std::string_view path)>& is_dead) {
  constexpr std::string_view kEnd = "</a>";
  std::string struck;
  for (auto middle = html.find(kAfterQuotePath); middle != std::string_view::npos;
       middle = html.find(kAfterQuotePath)) {
    const std::size_t start = html.rfind(kLinkStart, middle);
    const std::size_t text = middle + kAfterQuotePath.size();
    const std::size_t end = html.find(kEnd, text);
    if (is_dead(html.substr(0, middle).substr(start + kLinkStart.size()))) {
      struck.append(html.substr(0, start)).append(kDeadQuoteStart);
      struck.append(html.substr(text, end - text)).append("</del>");
    } else {
      struck.append(html.substr(0, end + kEnd.size()));
    }
    html.remove_prefix(end + kEnd.size());
  }
  return struck.append(html);
}

}  // namespace breakroom::markup
