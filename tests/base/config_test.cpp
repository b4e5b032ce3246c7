#include "lib/base/config/config.h"

#include <boost/test/unit_test.hpp>

#include "tests/random_text.h"

using namespace breakroom;

namespace {

std::string error_of(const std::string& toml) {
  try {
    parse_config(toml, "/etc/site.toml");
  } catch (const std::runtime_error& error) {
    return error.what();
  }
  return "";
}

}  // namespace

BOOST_AUTO_TEST_CASE(config_is_read_with_a_bom_and_crlf) {
  const Config config = parse_config(
      "\uFEFF[site]\r\n  name = \"Курилка\" \r\n[paths]\r\nmedia = 'files'\r\n", "/etc/site.toml");
  BOOST_TEST(config.site.name == "Курилка");
  BOOST_TEST(config.paths.media == "/etc/files");
  BOOST_TEST(config.accounts.badge_members == 30);
}

BOOST_AUTO_TEST_CASE(mistake_is_named_with_its_line) {
  BOOST_TEST(error_of("[site]\n\nnmae = 'x'")
                 .starts_with("/etc/site.toml, line 3: unknown key site.nmae"));
  BOOST_TEST(
      error_of("[limits]\npost_seconds = '3'")
          .starts_with("/etc/site.toml, line 2: limits.post_seconds must be a whole number"));
  BOOST_TEST(error_of("[accounts]\ntoken_days = 0").find("from 1 to 400") != std::string::npos);
  BOOST_TEST(error_of("[site\n").starts_with("/etc/site.toml, line 1: "));
}

BOOST_AUTO_TEST_CASE(any_config_is_read_or_refused_with_a_line) {
  std::minstd_rand random(1);
  for (int round = 0; round < 3000; ++round) {
    const std::string toml = random_text(
        random,
        {"[site]\n", "[limits]\n", "name = ", "url = ", "enabled = ", "post_seconds = ", "'x'\n",
         "true\n", "3\n", "-1\n", "[1]\n", "site.", "\n", "#"},
        6);
    const std::string error = error_of(toml);
    BOOST_TEST((error.empty() || error.starts_with("/etc/site.toml, line ")), toml);
  }
}
