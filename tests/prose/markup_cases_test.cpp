#include <boost/test/unit_test.hpp>
#include <nlohmann/json.hpp>

#include <fstream>

#include "lib/prose/markup/markup.h"
#include "tests/prose/posted.h"

using namespace breakroom::markup;

BOOST_AUTO_TEST_CASE(each_listed_case_gives_its_html_or_is_empty) {
  std::ifstream cases(SOURCE_DIR "/tests/prose/markup-cases.jsonl");
  int count = 0;
  for (std::string line; std::getline(cases, line); ++count) {
    const auto example = nlohmann::json::parse(line);
    const auto typed = example.at("text").get<std::string>();
    BOOST_TEST_CONTEXT(example.at("name")) {
      BOOST_TEST(is_empty(to_source(typed)) == example.value("empty", false));
      BOOST_TEST(posted(typed) == example.value("html", ""));
    }
  }
  BOOST_TEST(count > 0);
}
