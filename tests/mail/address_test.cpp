#include "lib/mail/address.h"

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
