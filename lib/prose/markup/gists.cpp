#include "lib/prose/markup/gists.h"

#include <charconv>

#include "lib/prose/markup/html.h"
#include "lib/prose/markup/markup.h"
#include "lib/prose/text/text.h"

namespace breakroom::markup {
namespace {

constexpr std::size_t kMostGists = 20;
constexpr std::size_t kGistLength = 40;

// Takes the next line from `html`. A code block or a table is one.
std::string_view take_html_line(std::string_view& html) {
  std::size_t end = html.size();
  std::size_t next = end;
  if (html.starts_with("<pre") || html.starts_with("<table")) {
    const std::string_view closing = html.starts_with("<pre") ? "</pre>" : "</table>";
    if (const std::size_t at = html.find(closing); at != std::string_view::npos)
      next = end = at + closing.size();
  } else {
    for (auto at = html.find('<'); at != std::string_view::npos; at = html.find('<', at + 1)) {
      const std::string_view rest = html.substr(at);
      if (!rest.starts_with("<br>") && !rest.starts_with("<pre") && !rest.starts_with("<table"))
        continue;
      end = at;
      next = rest.starts_with("<br>") ? at + 4 : at;
      break;
    }
  }
  const std::string_view line = html.substr(0, end);
  html.remove_prefix(next);
  return text::strip(line);
}

// The length of the quote at the line's start, live or dead, or 0.
std::size_t length_of_quote(std::string_view line) {
  const std::string_view tag = line.substr(0, line.find('>') + 1);
  const std::string_view closing = tag.ends_with(kAfterQuotePath) ? "</a>"
                                   : tag == kDeadQuoteStart       ? "</del>"
                                                                  : "";
  if (closing.empty()) return 0;
  const std::size_t at = line.find(closing);
  return at == std::string_view::npos ? line.size() : at + closing.size();
}

}  // namespace

std::vector<Gist> find_lone_quotes(std::string_view html, std::string_view thread_path) {
  std::vector<Gist> gists;
  if (html.find(kAfterQuotePath) == std::string_view::npos) return gists;
  const std::string start = std::string(kLinkStart).append(thread_path).append("#p");
  for (std::string_view rest = html; !rest.empty() && gists.size() < kMostGists;) {
    const std::string_view line = take_html_line(rest);
    if (!line.starts_with(start) || length_of_quote(line) != line.size()) continue;
    Gist& gist = gists.emplace_back(Gist{(line.data() - html.data()) + line.size()});
    std::from_chars(line.data() + start.size(), line.data() + line.size(), gist.post);
  }
  return gists;
}

std::string gist_of(std::string_view html) {
  std::string own;
  std::string quoted;
  while (!html.empty() && own.size() < 16 * kGistLength) {
    std::string_view line = take_html_line(html);
    while (const std::size_t length = length_of_quote(line))
      line = text::strip(line.substr(length));
    if (!line.empty()) (line.starts_with(kGreentextStart) ? quoted : own).append(line).append(" ");
  }
  return excerpt(text::strip(own.empty() ? quoted : own), kGistLength);
}

std::string with_gists(std::string_view html, const std::vector<Gist>& gists) {
  std::string whole;
  std::size_t at = 0;
  for (const Gist& gist : gists) {
    if (gist.words.empty()) continue;
    whole.append(html.substr(at, gist.place - at)).append(R"( <bdi class="gist">)");
    for (const char byte : gist.words) append_escaped(whole, byte);
    whole += "</bdi>";
    at = gist.place;
  }
  return whole.append(html.substr(at));
}

}  // namespace breakroom::markup
