#include "lib/prose/blackout/blackout.h"

#include <boost/test/unit_test.hpp>

#include "lib/prose/blackout/near.h"
#include "lib/prose/markup/plain.h"
#include "lib/prose/text/text.h"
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

// With any of the bytes as an escape, and a space also as a +.
std::string percent_encode(std::minstd_rand& random, const std::string& plain) {
  const char* digits = random() % 2 == 0 ? "0123456789ABCDEF" : "0123456789abcdef";
  std::string encoded;
  for (const unsigned char byte : plain) {
    if (byte == ' ' && random() % 2 == 0) {
      encoded += '+';
    } else if (std::isalnum(byte) != 0 && random() % 4 > 0) {
      encoded += static_cast<char>(byte);
    } else {
      encoded += {'%', digits[byte / 16], digits[byte % 16]};
    }
  }
  return encoded;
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
  for (const char* source :
       {"**Jo** Bloggs did", "Jo **Bloggs** did", "Jo **Bloggs did**", "**Jo Blo**ggs did",
        "J**o** Bloggs did", "`Jo` ~~*Bloggs* did~~", "***Jo Bloggs*** did"}) {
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

BOOST_AUTO_TEST_CASE(name_that_a_link_encodes_goes_whole) {
  for (const auto& [name, path, result] :
       std::vector<Case>{{"Tim Cook", "Tim%20Cook", "█████"},
                         {"Tim Cook", "?q=Tim+Cook&a=1", "?q=█████&a=1"},
                         {"Tim Cook", "ask%20tim%2Bcook%2C%20now", "ask%20█████%2C%20now"},
                         {"Tim Cook", "?to=%2Fwho%2FTim%2520Cook", "?to=%2Fwho%2F█████"},
                         {"Tim Cook", "#%54im%C2%A0Cook%00", "#█████%00"},
                         {"Cook", "Tim%20Cook", "Tim%20█████"},
                         {"O'Brien", "O%27Brien/O%E2%80%99Brien", "█████/█████"},
                         {"Malcolm X", "?q=Malcolm+X+%281925%29", "?q=█████+%281925%29"},
                         {"+1 555 0100", "?a=%2B1+555+0100&b=+1%20555%200100", "?a=█████&b=█████"},
                         {"Иван", "%D0%98%D0%B2%D0%B0%D0%BD%20%D0", "█████%20%D0"},
                         {"Пётр", "?text=%CF%B8%F2%F0", "?text=█████"},
                         {"José García", "Jos%E9%20Garc%EDa", "█████"},
                         {"Ed", "100%Ed/100%25Ed", "100%█████/100%25█████"},
                         {"Anna", "Ann%C3%A9e/%/%2/%zz", "Ann%C3%A9e/%/%2/%zz"},
                         {"Tim Cook", "Tim%20Cookery", "Tim%20Cookery"}}) {
    const std::string site = "See https://x.example/";
    BOOST_TEST(black_out(site + path, name) == site + result);
    BOOST_TEST(blackout::Names({name}).hide_in_plain(site + path) == site + result);
  }
  BOOST_TEST(black_out("http://xn--80adrw.example/", "Иван") == "http://█████.example/");
}

BOOST_AUTO_TEST_CASE(however_a_link_is_encoded_the_bar_takes_the_name_and_no_more) {
  std::minstd_rand random(3);
  for (int round = 0; round < 1000; ++round) {
    const std::string name =
        std::array{"Tim Cook", "Иван Петров", "José O'Brien", "王伟", "Jo"}[random() % 5];
    std::array<std::string, 3> parts{random_text(random, {"a ", "я/", "(", "="}, 3), name,
                                     random_text(random, {" b", "/ю", ")", "&"}, 3)};
    for (auto times = 1 + random() % 3; times > 0; --times) {
      for (std::string& part : parts) part = percent_encode(random, part);
    }
    const std::string before = "**so** https://x.example/" + parts[0];
    const std::string source = before + parts[1] + parts[2];
    BOOST_TEST(black_out(source, name) == before + "█████" + parts[2], source);
    BOOST_TEST(!blackout::find_near(source, name).empty(), source);
  }
}

BOOST_AUTO_TEST_CASE(broken_escapes_give_only_whole_text) {
  std::minstd_rand random(4);
  for (int round = 0; round < 1000; ++round) {
    const std::string source = random_text(
        random, {"%", "%25", "%D0", "%98", "%00", "%FF", "2", "+", "xn--", "я", "Jo", " "}, 10);
    std::string all = black_out(source, "Jo");
    for (const auto& match : blackout::find_near(source, "Jo"))
      all += match.before + match.spelling + match.after;
    BOOST_TEST(text::repair(all) == all, source);
  }
}

BOOST_AUTO_TEST_CASE(near_match_in_a_link_is_spelt_as_a_name_that_hides_it) {
  BOOST_TEST(near("x.example/Tim%20Cooks", "Tim Cook") == "Tim Cooks;");
  BOOST_TEST(black_out("x.example/Tim%20Cooks", "Tim Cooks") == "x.example/█████");
  BOOST_TEST(near("x.example/Mr%20Cook", "Tim Cook") == "Cook;");
  BOOST_TEST(near("x.example/%D0%9E%D0%BB%D1%8E", "Оля") == "Олю;");
}

BOOST_AUTO_TEST_CASE(name_leaves_the_label_of_a_fence) {
  BOOST_TEST(black_out("```Tim+Cook\ncode\n```\n", "Tim Cook") == "```█████\ncode\n```\n");
}
