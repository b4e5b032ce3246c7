// A few words of a quoted post, beside a quote that stands alone on its line. All of these take
// `render`'s HTML.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace breakroom::markup {

struct Gist {
  std::size_t place = 0;  // In the HTML, right after the quote.
  int post = 0;
  std::string words;
};

// The first twenty such quotes of posts in the thread with that path, with no words yet.
std::vector<Gist> find_lone_quotes(std::string_view html, std::string_view thread_path);

// The start of a post as plain text, with its spoilers covered. It leaves out the lines that only
// quote others, unless there are no more. The HTML may be cut short.
std::string gist_of(std::string_view html);

std::string with_gists(std::string_view html, const std::vector<Gist>& gists);

}  // namespace breakroom::markup
