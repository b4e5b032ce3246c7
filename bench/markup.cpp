// Prints, for each hard input, the seconds that markup takes at 1,000 and at 10,000 characters.
#include "lib/prose/markup/markup.h"

#include <algorithm>
#include <chrono>
#include <iostream>

#include "lib/prose/text/text.h"

namespace {

using namespace breakroom;

std::string repeated(const std::string& piece, std::size_t length) {
  std::string typed;
  for (std::size_t count = 0; count < length / text::length(piece); ++count) typed += piece;
  return typed;
}

double mean_seconds(const std::string& typed, int runs) {
  const auto start = std::chrono::steady_clock::now();
  for (int run = 0; run < runs; ++run) {
    markup::render(markup::to_source(typed), [](const markup::Quote&) { return "/b/1#p1"; });
  }
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() / runs;
}

double median(std::vector<double> times) {
  std::ranges::sort(times);
  return times[times.size() / 2];
}

// The lengths take turns, each with as many characters, so that noise meets both alike.
void measure(const std::string& piece) {
  const std::string short_text = repeated(piece, 1000);
  const std::string long_text = repeated(piece, 10'000);
  std::vector<double> short_times;
  std::vector<double> long_times;
  for (int turn = 0; turn < 41; ++turn) {
    short_times.push_back(mean_seconds(short_text, 10));
    long_times.push_back(mean_seconds(long_text, 1));
  }
  std::cout << median(short_times) << ' ' << median(long_times) << '\n';
}

}  // namespace

int main() {
  for (const char* piece : {"*",
                            "**a ",
                            "*a ",
                            "**a** ",
                            "*a **b ~~c ||d ",
                            "`",
                            "`` a ",
                            "```\n",
                            ">",
                            ">>1 ",
                            ">a\n",
                            "http://",
                            "http://a.b/(",
                            "a.b?c ",
                            "http://a.b/?utm_a=1&",
                            "e\u0301",
                            "\u200d",
                            "\u070f\u200d",
                            "👩\u200d",
                            "a  b ",
                            "pl\u0430n ",
                            "a`b",
                            "a**b ",
                            "a\tb\n",
                            "\ta\n",
                            "\"a\n",
                            "|a|\n|-|\n",
                            "Most people write plain words, ",
                            "Обычно пишут простые слова, "}) {
    measure(piece);
  }
}
