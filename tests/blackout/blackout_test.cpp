#include "lib/prose/blackout/blackout.h"

#include <boost/test/unit_test.hpp>

#include "lib/prose/blackout/near.h"
#include "lib/prose/markup/plain.h"
#include "tests/random_text.h"

using namespace breakroom;

namespace {

struct Case {
  std::string name;
  std::string source;
  std::string result;
};

std::string black_out(const std::string& source, const std::string& name) {
  return blackout::Names({name}).hide_in_source(source);
}

void check_each(const std::vector<Case>& cases) {
  for (const auto& [name, source, result] : cases) BOOST_TEST(black_out(source, name) == result);
}

std::string near(const std::string& plain, const std::string& name) {
  std::string spellings;
  for (const auto& match : blackout::find_near(plain, name)) spellings += match.spelling + ";";
  return spellings;
}

}  // namespace

BOOST_AUTO_TEST_CASE(bar_hides_the_name_and_its_length) {
  BOOST_TEST(black_out("Jo, JO  BLOGGS and *jo* bloggs", "Jo Bloggs") == "Jo, █████ and █████");
  BOOST_TEST(black_out("Ed", "ed") == black_out("Maximiliana", "maximiliana"));
}

BOOST_AUTO_TEST_CASE(bar_takes_whole_words_and_nothing_else) {
  check_each({{"Tim", "Tim is never on time", "█████ is never on time"},
              {"Ann", "Planning: Ann's, (ann), Anna", "Planning: █████'s, (█████), Anna"},
              {"Ян", "Ян в январе", "█████ в январе"},
              {"Don", "I don't, Don", "I don't, █████"},
              {"王伟", "经理王伟说", "经理█████说"},
              {"Tim Cook", "Ask Tim. Cook is out", "Ask Tim. Cook is out"}});
}

BOOST_AUTO_TEST_CASE(name_is_found_however_it_is_spelt) {
  check_each({{"O'Brien", "O’Brien, OʼBRIEN", "█████, █████"},
              {"Семёнов", "Семенов", "█████"},
              {"García", "Garcia", "█████"},
              {"Garcia", "Garci\u0301a Ｇａｒｃｉａ G\u0430rcia", "█████ █████ █████"},
              {"Anne-Marie", "Anne Marie, Anne–Marie", "█████, █████"},
              {"J. Smith", "J.Smith or J Smith", "█████ or █████"},
              {"Jo Bloggs", "jo.bloggs@acme.example", "█████@acme.example"},
              {"+1 555 0100", "call +1 (555) 01-00 now", "call █████ now"}});
}

BOOST_AUTO_TEST_CASE(style_that_the_bar_cuts_leaves_no_marker) {
  for (const char* source : {"**Jo** Bloggs did", "Jo **Bloggs** did", "Jo **Bloggs did**",
                             "J**o Blo**ggs did", "`Jo` ~~*Bloggs* did~~", "***Jo Bloggs*** did"}) {
    BOOST_TEST(markup::plain_text(black_out(source, "Jo Bloggs")) == "█████ did", source);
  }
}

BOOST_AUTO_TEST_CASE(rest_of_a_spoiler_that_the_bar_cuts_stays_covered) {
  for (const char* source : {"Jo ||Bloggs is the killer||", "||the killer is Jo|| Bloggs",
                             "Jo ||Bloggs, the killer||", "||killer Jo||\n||Bloggs killer||"}) {
    const std::string shown = markup::plain_text_without_spoilers(black_out(source, "Jo Bloggs"));
    BOOST_TEST(shown.find("killer") == std::string::npos, shown);
    BOOST_TEST(shown.find('|') == std::string::npos, shown);
  }
}

BOOST_AUTO_TEST_CASE(any_name_is_taken_as_text_and_not_as_a_pattern) {
  std::minstd_rand random(1);
  for (int round = 0; round < 3000; ++round) {
    const std::string name =
        "n" + random_text(
                  random,
                  {"\\", "E", "d", "1", "_", ".", "(", "[", "$", "+", "{", "?", "^", "я", "#"}, 5);
    BOOST_TEST(black_out("x " + name + " y", name) == "x █████ y", name);
  }
}

BOOST_AUTO_TEST_CASE(in_any_styles_the_reader_sees_the_same_but_for_the_bars) {
  const blackout::Names names({"Jo Bloggs"});
  std::minstd_rand random(2);
  for (int round = 0; round < 5000; ++round) {
    std::string source = "so";
    std::vector<std::string> open;
    for (int count = 0; count < 8; ++count) {
      source += " ";
      const std::string marker = std::array{"**", "~~", "||", "", ""}[random() % 5];
      if (std::ranges::count(open, marker) == 0) source += open.emplace_back(marker);
      source += std::array{"Jo", "Bloggs", "Jo Bloggs", "Bloggs,", "job"}[random() % 5];
      for (; !open.empty() && (count == 7 || random() % 2 == 0); open.pop_back())
        source += open.back();
    }
    BOOST_TEST(markup::plain_text(names.hide_in_source(source)) ==
                   names.hide_in_plain(markup::plain_text(source)),
               source + " -> " + names.hide_in_source(source));
  }
}

BOOST_AUTO_TEST_CASE(near_matches_are_other_forms_slips_and_parts_of_the_name) {
  BOOST_TEST(near("Семёнову и Семеновой, семье", "Семёнов") == "Семёнову;Семеновой;");
  BOOST_TEST(near("спроси Олю или Оле", "Оля") == "Олю;Оле;");
  BOOST_TEST(near("Garzia, the Garcias, mgarcia2, garlic", "García") == "Garzia;Garcias;mgarcia2;");
  BOOST_TEST(near("Jo Bloggs, then Bloggs, and JO BLOGGS", "Jo Bloggs") == "Jo Bloggs;Bloggs;");
  BOOST_TEST(near("ask OBrien", "O'Brien") == "OBrien;");
}
