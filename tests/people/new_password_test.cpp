#include "lib/people/accounts/new_password.h"

#include <boost/test/unit_test.hpp>
#include <cmath>
#include <ctime>
#include <random>

#include "lib/prose/text/codes.h"
#include "tests/refusal_of.h"

using namespace breakroom;

namespace {

std::string verdict_on(const std::string& password) {
  std::string verdict = refusal_of([&] { accounts::check_new_password(Secret(password)); });
  BOOST_TEST(accounts::is_weak_password(Secret(password)) == (verdict != "accepted"));
  return verdict;
}

std::string repeated(const std::string& part, std::size_t times) {
  std::string whole;
  while (times-- > 0) whole += part;
  return whole;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(new_password)

BOOST_AUTO_TEST_CASE(common_passwords_and_patterns_are_refused) {
  for (const char* password : {"password", "P@ssw0rd123", "Summer2024!", "qwertyuiop123456",
                               "a new password", "abcdefghijklmnopqrstuvwxyz", "31.12.1999"}) {
    BOOST_TEST(verdict_on(password) == "password_guessable", password);
  }
  BOOST_TEST(verdict_on(repeated("!|1i", 125)) == "password_guessable");
  BOOST_TEST(verdict_on(repeated("я", 16)) == "password_guessable");
}

BOOST_AUTO_TEST_CASE(unrelated_words_and_random_letters_pass) {
  for (const char* password : {"correct horse battery", "x7$Kq9!mZ", "морж в твиде ест укроп"})
    BOOST_TEST(verdict_on(password) == "accepted", password);
}

BOOST_AUTO_TEST_CASE(length_is_8_to_500_characters_without_the_space_around) {
  const std::string longest = "correct horse battery" + repeated("я", 479);
  BOOST_TEST(verdict_on(" " + longest + " ") == "accepted");
  BOOST_TEST(verdict_on(longest + "я") == "password_length");
  BOOST_TEST(verdict_on("  x7$Kq9!  ") == "password_length");
  BOOST_TEST(verdict_on("") == "password_length");
}

BOOST_AUTO_TEST_CASE(password_beyond_ascii_needs_16_characters) {
  BOOST_TEST(verdict_on("пароль123") == "password_not_ascii");
  BOOST_TEST(verdict_on("морж ест укроп!") == "password_not_ascii");
  BOOST_TEST(verdict_on("морж ест укроп!?") == "accepted");
}

BOOST_AUTO_TEST_CASE(rated_text_is_the_one_that_is_hashed) {
  BOOST_TEST(verdict_on("ｐａｓｓｗｏｒｄｐａｓｓｗｏｒｄ") == "password_guessable");
  BOOST_TEST(verdict_on("password" + repeated("\u200b", 8)) == "password_guessable");
  BOOST_TEST(verdict_on("ｘ７＄Ｋｑ９！ｍＺ") == "accepted");
  // Sixteen code points, of which two make one letter.
  BOOST_TEST(verdict_on("морж пьет чаи\u0306!?") == "password_not_ascii");
  // One character that normalizes to eighteen.
  BOOST_TEST(verdict_on("\ufdfa") == "password_length");
}

BOOST_AUTO_TEST_CASE(longest_passwords_are_rated_quickly) {
  std::vector<std::string> passwords{"a" + repeated("\u0301\u0323", 249), repeated("a", 2 << 20)};
  for (const char* part : {"a", "1", "|", "1l", "\ufdfa", "😀"})
    passwords.push_back(repeated(part, std::string_view(part) == "1l" ? 250 : 500));
  std::mt19937 random(25);  // NOLINT(*-msc*, *-random-generator-seed)
  const std::string_view lookalikes = "1|!il7t4@a0o";
  for (int round = 0; round < 100; ++round) {
    const std::size_t kinds = 2 + random() % (lookalikes.size() - 1);
    for (char& letter : passwords.emplace_back(500, ' ')) letter = lookalikes[random() % kinds];
  }
  for (const std::string& password : passwords) {
    const std::clock_t start = std::clock();
    accounts::is_weak_password(Secret(password));
    BOOST_TEST(std::clock() - start < CLOCKS_PER_SEC / 10, password.substr(0, 100));
  }
}

BOOST_AUTO_TEST_CASE(generated_passwords_differ_and_have_59_bits_or_more) {
  std::set<std::string> seen;
  for (int round = 0; round < 1000; ++round) {
    std::string password = accounts::generate_password().reveal();
    BOOST_TEST(verdict_on(password) == "accepted");
    BOOST_TEST(seen.insert(password).second);
    std::erase(password, '-');
    BOOST_TEST(password.find_first_not_of(text::kCodeAlphabet) == std::string::npos);
    BOOST_TEST(static_cast<double>(password.size()) * std::log2(text::kCodeAlphabet.size()) >= 59);
  }
}

BOOST_AUTO_TEST_CASE(unlucky_draw_is_never_offered) {
  std::mt19937 random(25);  // NOLINT(*-msc*, *-random-generator-seed)
  int draws = 0;
  // From few letters, so that many draws are patterns.
  const auto draw = [&] {
    ++draws;
    const std::size_t letters = 1 + random() % 4;
    std::string password = "....-....-....-....";
    for (char& letter : password) {
      if (letter == '.') letter = text::kCodeAlphabet[random() % letters];
    }
    return Secret(password);
  };
  for (int round = 0; round < 1000; ++round)
    BOOST_TEST(verdict_on(accounts::generate_password(draw).reveal()) == "accepted");
  BOOST_TEST(draws > 1200);
}

BOOST_AUTO_TEST_SUITE_END()
