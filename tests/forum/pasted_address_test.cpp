#include "lib/forum/posts/pasted.h"

#include <boost/test/unit_test.hpp>

#include "tests/random_text.h"
#include "tests/refusal_of.h"

using namespace breakroom;

BOOST_AUTO_TEST_CASE(pasted_address_of_a_post_is_read_in_any_form) {
  for (const char* pasted :
       {"b/7/2", ">>/b/7#2", "board.example/b/7#p2", "127.0.0.1:8080/b/7#p2",
        "\xEF\xBB\xBF HTTPS://WWW.Board.Example/B/7/#P2\r\n", "<https://board.example/b/7#p2>",
        "«board.example/b/7#p2»", "It is up 24/7, see (https://board.example/b/7#p2).",
        "https://board.example/b/7/last?utm_source=x#p2", "https://board.example/b/7%23p2",
        "https://board.example/report?post=b/7/2", "/login?next=/report%3Fpost%3Db%2F7%2F2",
        "https://www.google.com/url?q=https%3A%2F%2Fboard.example%2Fb%2F7%23p2&sa=D",
        "https://safelinks.protection.outlook.com/?url=https%3A%2F%2Fb.test%2Fb%2F7%23p2&d=1"}) {
    const PastedAddress address = PastedAddress::parse(pasted);
    BOOST_TEST((address.ref.str() == "b/7/2" && address.names_post), pasted);
  }
}

BOOST_AUTO_TEST_CASE(pasted_address_of_a_thread_names_no_post) {
  for (const char* pasted :
       {"b/7", "board.example/b/7/", "https://board.example/b/7#write", "/b/7/last", "/b/7?page=2",
        "/b/7/feed.atom", "https://board.example/api/v1/boards/b/threads/7",
        "/api/v1/boards/b/archive/7"}) {
    const PastedAddress address = PastedAddress::parse(pasted);
    BOOST_TEST((address.ref.str() == "b/7/1" && !address.names_post), pasted);
  }
  for (const char* pasted : {"", "https://board.example/b/", "board.example/7", "b/0", "%", "%2"})
    BOOST_TEST(refusal_of([&] { PastedAddress::parse(pasted); }) == "bad_post_name", pasted);
}

BOOST_AUTO_TEST_CASE(whatever_is_read_from_a_paste_is_read_again_from_its_link) {
  std::minstd_rand random(1);
  int accepted = 0;
  for (int round = 0; round < 5000; ++round) {
    const std::string pasted = random_text(
        random, {"b", "/", "/", "7", "#", "p", "?", "=", "%2f", "%", "%ff", "%00", " ", "я"}, 9);
    accepted += refusal_of([&] {
                  const PostRef ref = PastedAddress::parse(pasted).ref;
                  const std::string link =
                      "https://board.example" + post_path(ref.board.str(), ref.thread, ref.post);
                  BOOST_TEST(PastedAddress::parse(link).ref.str() == ref.str());
                }) == "accepted";
  }
  BOOST_TEST(accepted > 20);
}
