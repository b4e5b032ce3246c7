#include <boost/test/unit_test.hpp>
#include <map>
#include <random>

#include "lib/prose/markup/markup.h"
#include "lib/prose/text/characters.h"

using breakroom::markup::to_source;

BOOST_AUTO_TEST_CASE(spacing_between_words_carries_no_mark) {
  BOOST_TEST(to_source("a  b\tc \u00A0d. \t e  \nf\t\n  g   h\n\t\ti") ==
             "a b c d. e\nf\n  g h\n\t\ti");
  BOOST_TEST(to_source("山田\u3000 太郎\u3000") == "山田\u3000太郎");
  BOOST_TEST(to_source("a  b\tc\nd\te   f") == "a b\tc\nd\te f");
}

BOOST_AUTO_TEST_CASE(code_keeps_its_spacing) {
  BOOST_TEST(to_source("a  `b  c`  d\n```\ne  f \n```") == "a `b  c` d\n```\ne  f \n```");
}

BOOST_AUTO_TEST_CASE(a_planted_letter_gives_way_to_the_words_own) {
  for (const auto& [typed, own] : std::map<std::string, std::string>{
           {"pl\u0430n", "plan"},
           {"\u0420lease", "Please"},
           {"Pleas\u0435 read", "Please read"},
           {"l\u03BFss of d\u03B1ta", "loss of data"},
           {"layoff\u0455 in Q3", "layoffs in Q3"},
           {"\u0441\u043E\u0440y that file", "copy that file"},
           {"this is \u0430 test that \u0406 wrote", "this is a test that I wrote"},
           {"b\u0585nus", "bonus"},
           {"bon\uFF55s \U0001D5BAnd c\u217Dause", "bonus and ccause"},
           {"na\u0457ve", "na\u00EFve"},
           {"Cотрудник", "\u0421отрудник"},
           {"зapплaтa", "з\u0430\u0440пл\u0430т\u0430"},
           {"работа c людьми", "работа \u0441 людьми"},
           {"новый C\u0415O пришёл", "новый CEO пришёл"},
           {"\u0423pa, вышло", "\u0423\u0440\u0430, вышло"},
           {"\u0430\u0441\u0441\u0435ss denied", "access denied"},
           {"λόγoς", "λόγ\u03BFς"},
           {"`t\u0435st`", "`test`"}}) {
    BOOST_TEST(to_source(typed) == own);
  }
}

BOOST_AUTO_TEST_CASE(words_that_are_mixed_in_earnest_stay) {
  for (const std::string text : {"IT-отдел",
                                 "ITшник",
                                 "CEOшник",
                                 "наши HRы",
                                 "это в Excelе и в Zoomе",
                                 "PDFка",
                                 "Яndex",
                                 "витамин C и план A",
                                 "сор и pop",
                                 "Python с Django и Flask",
                                 "TNFα, 10 μs, ΔT, 5 kΩ, cosα",
                                 "Tシャツ",
                                 "ＩＴ部門",
                                 "1ª nº",
                                 "Łódź İstanbul",
                                 "XXв",
                                 "the sign ο in math is omicron",
                                 "https://p\u0430ypal.example/ is fake",
                                 "ось x растёт быстро",
                                 "это наш SберБанк",
                                 "работаю в Сbере",
                                 "пишем на c# по пункту a)"}) {
    BOOST_TEST(to_source(text) == text);
  }
}

BOOST_AUTO_TEST_CASE(every_marked_copy_of_a_memo_gives_the_same_source) {
  const std::u32string latin = U"aceopxyACEHMOPT";
  const std::u32string cyrillic = U"асеорхуАСЕНМОРТ";
  std::minstd_rand random(1);
  for (const std::string memo :
       {"The Prague office closes in March, and a café opens there. Each team keeps a copy.",
        "Офис в Праге закроют в марте, а о премиях сообщат позже. Ещё раз: всё решено."}) {
    for (int copy = 0; copy < 500; ++copy) {
      std::u32string marked;
      bool word_has_one = false;
      for (char32_t c : breakroom::text::decode(memo)) {
        const std::size_t at = std::min(latin.find(c), cyrillic.find(c));
        const bool is_picked = random() % 4 == 0;
        if (c == U' ') word_has_one = false;
        if (is_picked && c == U' ') marked += random() % 2 == 0 ? U" " : U"\u00A0";
        if (is_picked && at != latin.npos && !std::exchange(word_has_one, true))
          c = c == latin[at] ? cyrillic[at] : latin[at];
        marked += is_picked && c == U'é' ? U"e\u0301" : std::u32string{c};
      }
      BOOST_TEST_REQUIRE(to_source(breakroom::text::encode(marked)) == memo);
    }
  }
}
