// The worker's side, against a helper that lies.
#include <boost/test/data/test_case.hpp>

#include "lib/base/convert/protocol.h"
#include "tests/convert/workshop.h"

namespace {

using breakroom::convert::Result;
using breakroom::convert::write_reply;

const Result kHonest{"png", "jpg", 10, 10, 10, 10};
constexpr const char* kWriteBoth = "echo x > output; echo x > thumb";

struct Liar : Workshop {
  std::string outcome(const std::string& reply, const std::string& deed = kWriteBoth) {
    write("liar", "#!/bin/sh\nprintf %s '" + reply + "'\n" + deed + "\n");
    helper.program = folder / "liar";
    std::filesystem::permissions(helper.program, std::filesystem::perms::owner_all);
    return refusal("cases/one-pixel.png");
  }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(replies, Liar)

BOOST_AUTO_TEST_CASE(implausible_result_is_a_failure) {
  BOOST_TEST(outcome(write_reply(kHonest)) == "accepted");
  for (const Result& lie :
       std::vector<Result>{{"html", "jpg", 10, 10, 10, 10},
                           {"png", "../svg", 10, 10, 10, 10},
                           {"png", "jpg", -1, 10, 10, 10},
                           {"png", "jpg", 10, 30'001, 10, 10},
                           {"png", "jpg", 10, 10, 0, 10},
                           {"png", "jpg", 10, 10, 10, 201},
                           {"png", "jpg", 10, 10, 10, 10, 0, true},
                           {"png", "jpg", 10, 10, 10, 10, 0, false, {{10, 10, 2}}},
                           {"jpg", "jpg", 10, 10, 10, 10, 0, false, {{10, 0, 2}}},
                           {"jpg", "jpg", 10, 10, 10, 10, 0, false, {{10, 10, 1}, {10, 10, 9}}},
                           {"mp4", "jpg", 10, 10, 10, 10, 86'400'000}}) {
    BOOST_TEST(outcome(write_reply(lie)) == "file_helper_failed", write_reply(lie));
  }
}

BOOST_DATA_TEST_CASE(nonsense_is_a_failure,
                     boost::unit_test::data::make({"", "{", "{}", "[1]", "999", "-1",
                                                   "\"banned\""}),
                     reply) {
  BOOST_TEST(outcome(reply) == "file_helper_failed");
}

BOOST_DATA_TEST_CASE(output_must_be_a_file_of_its_own,
                     boost::unit_test::data::make({"true", ": > output", "ln -s input output",
                                                   "ln input output", "mkfifo output"}),
                     deed) {
  BOOST_TEST(outcome(write_reply(kHonest), std::string("echo x > thumb; ") + deed) ==
             "file_helper_failed");
}

BOOST_AUTO_TEST_CASE(missing_helper_is_not_blamed_on_the_file) {
  helper.program = folder / "missing";
  BOOST_CHECK_THROW(prepare("cases/one-pixel.png"), std::system_error);
}

BOOST_AUTO_TEST_SUITE_END()
