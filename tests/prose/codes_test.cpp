#include "lib/prose/text/codes.h"

#include <boost/algorithm/string.hpp>
#include <boost/test/unit_test.hpp>
#include <random>

using namespace breakroom::text;

namespace {

struct CodeMaker {
  std::string code(int groups = kRecoveryCodeGroups) {
    std::string made;
    for (std::size_t at = 0; at < groups * kCodeGroupLength; ++at) {
      if (at > 0 && at % kCodeGroupLength == 0) made += '-';
      made += kCodeAlphabet[random() % kCodeAlphabet.size()];
    }
    return made;
  }

  std::mt19937 random{23};  // NOLINT(*-msc*, *-random-generator-seed)
};

}  // namespace

BOOST_FIXTURE_TEST_CASE(printed_code_is_found_whatever_surrounds_or_breaks_it, CodeMaker) {
  for (int round = 0; round < 1000; ++round) {
    const std::string printed = code();
    const std::string wrapped = std::string(printed).insert(random() % printed.size(), "\n");
    for (const std::string& text :
         {printed, wrapped, boost::to_upper_copy(printed), "мой код: " + printed + ".",
          boost::replace_all_copy(printed, "-", "\u2011\u200B"),
          "https://a.example/?code" + printed + "x"}) {
      BOOST_REQUIRE_MESSAGE(find_recovery_code(text) == printed.substr(0, 4), text);
    }
  }
  BOOST_TEST(find_recovery_code("aaaa-bbbb-cccc-dddd-eeee-ffff").has_value());
}

BOOST_FIXTURE_TEST_CASE(retyped_code_is_found_unless_it_reads_as_text, CodeMaker) {
  int missed = 0;
  for (int round = 0; round < 2000; ++round) {
    const std::string printed = code();
    std::vector<std::string> texts;
    for (const char* gap : {"", " ", "\n", " - ", "_", "."})
      texts.push_back("Is it **" + boost::replace_all_copy(printed, "-", gap) + "**?");
    texts.push_back(std::string(printed).replace(4 + 5 * (round % 5), 1, "\n"));
    missed += std::ranges::all_of(
                  texts, [](const auto& text) { return find_recovery_code(text).has_value(); })
                  ? 0
                  : 1;
  }
  BOOST_TEST(missed <= 10);
}

BOOST_FIXTURE_TEST_CASE(invites_tables_and_parts_of_a_code_are_no_recovery_code, CodeMaker) {
  for (int round = 0; round < 200; ++round) {
    const std::string invites = code(kInviteCodeGroups) + "\n" + code(kInviteCodeGroups);
    BOOST_REQUIRE_MESSAGE(!find_recovery_code(invites), invites);
    BOOST_REQUIRE(!find_recovery_code(boost::replace_all_copy("\n" + invites, "\n", "\n- ")));
    BOOST_REQUIRE(!find_recovery_code("it is " + code(kRecoveryCodeGroups - 1) + ", I think"));
    BOOST_REQUIRE(!find_recovery_code(boost::replace_all_copy(code(13), "-", " ")));
  }
}

BOOST_AUTO_TEST_CASE(ordinary_text_is_no_recovery_code) {
  for (const char* text :
       {"they were very near that year when west fans made them stay",
        "FY24 FY25 FY26 FY27 FY28 FY29", "2345 6789 2345 6789 2345 6789",
        "123e4567-e89b-42d3-a456-426614174000", "commit 5bfe56d2a7c3e9f48b6d2a7c3e9f48b6d2a7c3e9",
        "hahahahahahahahahahahaha", "They gave them 275k next year",
        "SDE2 245k, SDE3 385k, SDE4 475k", "base 225k, cash 275k, then 345k",
        "MSFT AMZN META NVDA ADBE SNAP", "then they sent that KPMG deck",
        "They have sent PDFs that were fake", "https://a.example/5f8d7c2e9b3a4d6e7f8a9b2c",
        "2001:0db8:85a3:0000:0000:8a2e:0370:7334", "k3mq-7xtd-0000-illo-k3mq-7xtd"}) {
    BOOST_TEST(!find_recovery_code(text), text);
  }
}
