#include "lib/people/mail/address.h"

#include <boost/test/unit_test.hpp>

#include "tests/random_text.h"
#include "tests/refusal_of.h"

using namespace breakroom;

BOOST_AUTO_TEST_CASE(spellings_of_one_mailbox_are_equal) {
  for (const char* typed : {"ann.lee@bücher.example", " Ann.Lee@BÜCHER.example\r\n",
                            "ann.lee+a+b@xn--bcher-kva.example", "ann.lee@bu\u0308cher.example.",
                            "\u00a0ａnn.lee＠bücher。example\u200b"}) {
    BOOST_TEST(Email::parse(typed).reveal() == "ann.lee@xn--bcher-kva.example");
  }
  BOOST_TEST(Email::parse("annlee@acme.example").reveal() !=
             Email::parse("ann.lee@acme.example").reveal());
  BOOST_TEST(Email::parse("o'brien@acme.example").reveal() == "o'brien@acme.example");
}

BOOST_AUTO_TEST_CASE(what_is_no_address_is_refused) {
  for (const char* typed :
       {"", "ann", "@acme.example", "+tag@acme.example", "a@b@acme.example", "a b@acme.example",
        "\"a\"@acme.example", "a..b@acme.example", "evil.example!a@acme.example"}) {
    BOOST_TEST(refusal_of([&] { Email::parse(typed); }) == "bad_email", typed);
  }
  for (const char* typed :
       {"a@", "a@localhost", "a@10.0.0.1", "a@[::1]", "a@acme..example", "a@acme.example/x"}) {
    BOOST_TEST(refusal_of([&] { Email::parse(typed); }) == "bad_domain", typed);
  }
}

BOOST_AUTO_TEST_CASE(any_accepted_address_is_plain_and_parses_to_itself) {
  const std::vector<std::string> pieces = {"a", "B", "c", "d", ".", "+",      "-",    " ", "\n",
                                           "<", ",", "ü", "ß", "İ", "\u200d", "xn--", "@", "％"};
  std::minstd_rand random(1);
  int accepted = 0;
  for (int round = 0; round < 20'000; ++round) {
    const std::string typed =
        random_text(random, pieces, 3) + "@" + random_text(random, pieces, 3) + ".example";
    std::string address;
    if (refusal_of([&] { address = Email::parse(typed).reveal(); }) != "accepted") continue;
    ++accepted;
    BOOST_TEST(
        address.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789.-@") == std::string::npos,
        address);
    BOOST_TEST(Email::parse(address).reveal() == address);
  }
  BOOST_TEST(accepted > 200);
}

BOOST_AUTO_TEST_CASE(address_is_taken_as_keyboards_and_mail_programs_give_it) {
  for (const char* typed :
       {"bob.o’neil@example.org", "bob.o‘neil@example.org", "bob.oʼneil@example.org",
        "bob.o´neil@example.org", "Bob O’Neil <Bob.O’Neil@example.org>",
        "\"O'Neil, Bob (Sales)\" <bob.o'neil@example.org>;", "“Bob <3” < bob.o'neil@example.org >",
        "bob.o'neil@example.org (Bob O'Neil)", "Bob <bob.o'neil@example.org> (Sales)",
        "MAILTO:bob.o'neil@example.org?subject=Hi", "Bob [mailto:bob.o'neil@example.org]",
        "Bob.O'Neil@example.org<mailto:bob.o'neil@example.org>",
        "[bob.o'neil@example.org](mailto:bob.o'neil@example.org)", "«bob.o'neil@example.org».",
        "'bob.o'neil@example.org',", "bob.o'neil @ example.org"}) {
    std::string address;
    BOOST_TEST(refusal_of([&] { address = Email::parse(typed).reveal(); }) == "accepted", typed);
    BOOST_TEST(address == "bob.o'neil@example.org", typed);
  }
}

BOOST_AUTO_TEST_CASE(no_address_is_guessed_from_two_or_from_a_bare_name) {
  for (const char* typed :
       {"ann@example.org, bob@example.org", "Ann <ann@example.org>, Bob <bob@example.org>",
        "ann@example.org <bob@example.org>", "ann@example.org (bob@example.org)",
        "ann@example.org; bob@example.org <bob@example.org>", "Cy Lee cy.lee@example.org",
        "Cy Lee <>", "Cy Lee <cy.lee@example.org"}) {
    BOOST_TEST(refusal_of([&] { Email::parse(typed); }) == "bad_email", typed);
  }
}

BOOST_AUTO_TEST_CASE(no_name_or_wrapping_changes_the_mailbox) {
  const std::vector<std::string> letters = {"a", "B", "’", "'", "-", "_", "7", "x.y", "+t", "?"};
  const std::vector<std::string> names = {"Cy", " ", "Лена", ",", "\"", "’", "(Ops)", "<3", "."};
  const std::vector<std::pair<std::string, std::string>> wrappings = {
      {"<", ">"}, {" < ", " >;"}, {" <mailto:", ">"}, {" [mailto:", "]"}, {" (", "),"}};
  std::minstd_rand random(2);
  for (int round = 0; round < 5000; ++round) {
    const std::string address = "c" + random_text(random, letters, 5) + "@Bücher.example";
    const auto& [open, close] = wrappings[random() % wrappings.size()];
    const std::string typed = random_text(random, names, 5).append(open).append(address) + close;
    BOOST_TEST(Email::parse(typed).reveal() == Email::parse(address).reveal(), typed);
  }
}
