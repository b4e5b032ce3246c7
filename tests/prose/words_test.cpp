#include "lib/prose/words/words.h"

#include <boost/test/unit_test.hpp>

#include "lib/prose/words/pattern.h"
#include "lib/prose/words/stem.h"
#include "tests/random_text.h"

using namespace breakroom::words;

namespace {

using Pairs = std::vector<std::pair<std::string, std::string>>;

// The keys of the words and emoji.
std::string keys_of(const std::string& text, Spaces spaces = Spaces::kPartNumbers) {
  std::string keys;
  for (const Word& word : split(text, spaces)) {
    if (!word.is_sign() || word.kind == Word::Kind::kEmoji)
      keys += (keys.empty() ? "" : " ") + word.key;
  }
  return keys;
}

bool finds(const std::string& pattern, const std::string& text) {
  return !Pattern(pattern).find_in(split(text)).empty();
}

// clang-format off
const std::vector<std::string> kPieces = {
    "a", "Tim", "n", "t", "C", "я", "Ё", "ß", "İ", "ø", "Ａ", "裁", "が", "한", "ก", "ب", "1", "000", "٣",
    "½", " ", " ", "\n", "'", "’", ".", ",", "-", "+", "#", "$", "™", "…", "👍", "🏽", "🇩", "\u200D",
    "\u0301", "\uFE0F", "\u00AD", "\u3000"};
// clang-format on

}  // namespace

BOOST_AUTO_TEST_CASE(any_sign_ends_a_word) {
  for (const auto& [text, keys] : Pairs{{"new WFH/RTO rules", "new wfh rto rules"},
                                        {"Node.js", "node js"},
                                        {"jira.example.com/a_b?c=d", "jira example com a b c d"},
                                        {"ann@acme.example", "ann acme example"},
                                        {"Tim’s l'équipe", "tim s l equipe"},
                                        {"pay—cut", "pay cut"},
                                        {"a+b", "a b"}}) {
    BOOST_TEST(keys_of(text) == keys);
  }
}

BOOST_AUTO_TEST_CASE(letter_with_its_signs_and_a_negation_are_one_word) {
  BOOST_TEST(keys_of("C, C++, C#, F# and C++17") == "c c++ c# f# and c++ 17");
  BOOST_TEST(keys_of("С++ Ｃ＋＋") == "c++ c++");
  BOOST_TEST(keys_of("don't don’t dont") == "dont dont dont");
}

BOOST_AUTO_TEST_CASE(number_is_its_digits_however_they_are_grouped) {
  BOOST_TEST(keys_of("$185,000 1.850.000 18,50,000 185'000 ١٢٣") ==
             "185000 1850000 1850000 185000 123");
  BOOST_TEST(keys_of("3.14 0.125 1,2") == "3 14 0 125 1 2");
  BOOST_TEST(keys_of("185 000") == "185 000");
  BOOST_TEST(keys_of("185 000", Spaces::kGroupDigits) == "185000");
}

BOOST_AUTO_TEST_CASE(case_accents_and_width_are_overlooked) {
  for (const auto& [text, keys] : Pairs{{"CAFÉ cafe\u0301", "cafe cafe"},
                                        {"Ёлка за́мок", "елка замок"},
                                        {"Straße STRASSE", "strasse strasse"},
                                        {"Łódź Søren Đặng", "lodz soren dang"},
                                        {"İzmir ızmir", "izmir izmir"},
                                        {"ＲＴＯ ﬁle 𝐛𝐨𝐥𝐝", "rto file bold"},
                                        {"lay\u00ADoff lay\u200Doff", "layoff layoff"},
                                        {"👍🏽 ❤\uFE0F", "👍 ❤"}}) {
    BOOST_TEST(keys_of(text) == keys);
  }
  BOOST_TEST(keys_of("ΟΔΌΣ") == keys_of("οδος"));
  BOOST_TEST(keys_of("ｶﾞｽ") == keys_of("ガス"));
}

BOOST_AUTO_TEST_CASE(mark_that_makes_another_letter_stays) {
  for (const auto& [one, other] : Pairs{{"мой", "мои"}, {"が", "か"}, {"काम", "कम"}})
    BOOST_TEST(keys_of(one) != keys_of(other));
}

BOOST_AUTO_TEST_CASE(look_alike_letters_follow_the_rest_of_the_word) {
  BOOST_TEST(keys_of("\u0430\u0440ri\u0441\u043Et c\u03BFconut") == "apricot coconut");
  BOOST_TEST(keys_of("з\u0061р\u043Fл\u0061т\u0061") == "зарплата");
  BOOST_TEST(finds("cocoa", "\u0441\u043E\u0441\u043E\u0430"));
  BOOST_TEST(!finds("cop", "сор"));
}

BOOST_AUTO_TEST_CASE(each_character_is_a_word_where_no_space_parts_them) {
  BOOST_TEST(keys_of("公司HR裁员") == "公 司 hr 裁 员");
  for (const auto& [pattern, text] : Pairs{{"裁员", "明年公司裁员很多"},
                                           {"リストラ", "来月リストラがある"},
                                           {"해고", "해고가 많다"},
                                           {"เงิน", "ขึ้นเงินเดือน"}}) {
    BOOST_TEST(finds(pattern, text), pattern);
  }
  BOOST_TEST(!finds("裁员", "总裁，员工"));
}

BOOST_AUTO_TEST_CASE(forms_of_a_word_have_one_stem) {
  BOOST_TEST(stem("managers") == stem("manager"));
  BOOST_TEST(stem("зарплаты") == stem("зарплатой"));
  BOOST_TEST(stem("c++") == "c++");
}

BOOST_AUTO_TEST_CASE(pattern_needs_its_symbols_and_emoji) {
  for (const auto& [pattern, text] : Pairs{{"C++", "we hire c++!"},
                                           {"$100", "only $ 100."},
                                           {"100%", "100 % sure"},
                                           {"$1000", "$1,000"},
                                           {".NET", "in .net now"},
                                           {"AT&T", "at&t"},
                                           {"#metoo", "so #MeToo"},
                                           {"🍆", "a🍆b"},
                                           {"🖕", "🖕🏿"},
                                           {"!!!", "what!!!"},
                                           {"O'Brien", "o’brien"},
                                           {"555-0100-22", "555 01 00 22"}}) {
    BOOST_TEST(finds(pattern, text), pattern);
  }
  for (const auto& [pattern, text] : Pairs{{"C++", "plan c it is"},
                                           {"C++", "C#"},
                                           {"c", "C++"},
                                           {"$100", "100% sure"},
                                           {"$100", "$100,000"},
                                           {"$100", "€100"},
                                           {".NET", "the net pay"},
                                           {"AT&T", "at t"},
                                           {"#metoo", "metoo"},
                                           {"🇩🇪", "🇩🇰🇪🇸"},
                                           {"Don", "don't"}}) {
    BOOST_TEST(!finds(pattern, text), pattern + " in " + text);
  }
}

BOOST_AUTO_TEST_CASE(pattern_says_how_it_was_understood) {
  for (const auto& [typed, meaning] :
       Pairs{{" Buy,  NOW! ", "buy now"}, {"C++", "c++"}, {"$ 100", "$100"}, {"裁员", "裁员"}}) {
    BOOST_TEST(Pattern(typed).str() == meaning);
  }
}

BOOST_AUTO_TEST_CASE(words_of_any_text_are_in_order_and_apart) {
  std::minstd_rand random(1);
  for (int round = 0; round < 3000; ++round) {
    const std::string text = random_text(random, kPieces, 12);
    std::size_t end = 0;
    for (const Word& word : split(text, Spaces::kGroupDigits)) {
      BOOST_TEST((end <= word.begin && word.begin < word.end && word.end <= text.size()), text);
      BOOST_TEST((!word.key.empty() && !word.shape.empty()), text);
      end = word.end;
    }
  }
}

BOOST_AUTO_TEST_CASE(any_pattern_finds_itself_among_other_words) {
  std::minstd_rand random(2);
  for (int round = 0; round < 3000; ++round) {
    const std::string typed = "a" + random_text(random, kPieces, 8);
    BOOST_TEST(finds(typed, "before " + typed + " after"), typed);
  }
}
