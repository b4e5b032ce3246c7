// Prints, for each hard input, the seconds that markup takes at 1,000 and at 10,000 characters.
#include "lib/markup/markup.h"

#include <algorithm>
#include <chrono>
#include <iostream>

#include "lib/text/text.h"

namespace {

using namespace breakroom;

double seconds_for(const std::string& piece, std::size_t length) {
  std::string typed;
  for (std::size_t count = 0; count < length / text::length(piece); ++count) typed += piece;
  std::vector<double> times(41);
  for (double& time : times) {
    const auto start = std::chrono::steady_clock::now();
    markup::render(markup::to_source(typed), [](const markup::Quote&) { return "/b/1#p1"; });
    time = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  }
  std::sort(times.begin(), times.end());
  return times[times.size() / 2];
}

}  // namespace

int main() {
  for (const char* piece : {"*", "**a ", "*a ", "**a** ", "*a **b ~~c ||d ", "`", "`` a ", "```\n",
                            ">", ">>1 ", ">a\n", "http://", "http://a.b/(", "a.b?c ",
                            "http://a.b/?utm_a=1&", "e\u0301", "\u200d", "👩\u200d"}) {
    std::cout << seconds_for(piece, 1000) << ' ' << seconds_for(piece, 10'000) << '\n';
  }
}
