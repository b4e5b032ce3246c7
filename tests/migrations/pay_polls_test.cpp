// Migration 26 keeps a pay poll's answers, and draws their true figures.
#include <boost/test/unit_test.hpp>

#include "lib/app/posting/voting.h"
#include "tests/migrations/released_site.h"

BOOST_FIXTURE_TEST_CASE(stored_pay_poll_shows_the_true_figures_of_its_answers_and_goes_on,
                        LinkedSite) {
  // Each group's buckets, of which 115 is 10,000 and 158 is 180,000.
  const std::vector<std::map<int, int>> groups{
      {},
      {{0, 4}, {115, 1}, {117, 1}, {120, 1}, {125, 1}, {128, 1}, {130, 1}},
      {{158, 7}},
      {{290, 4}}};
  std::string counts;
  for (const auto& group : groups) {
    counts += "      0 ";
    for (int bucket = 0; bucket < 291; ++bucket)
      counts += "      " + std::to_string(group.contains(bucket) ? group.at(bucket) : 0) + " ";
  }
  old_post(members[0], 1);
  old_post(members[0], 2);
  run(R"(INSERT INTO polls (board_id, thread_id, options, votes, plots) VALUES
         (1, 1, '{Bonus,A,B,C}', '{0,0,0,0}', '{"","10 3 0 88 127 1 116 2 5 5","",""}'),
         (1, 2, '{Pay}', '{0}', '{""}');
         INSERT INTO number_counts VALUES (1, 1, ')" +
      keys.seal("number counts", counts).hex + "')");
  upgrade(keys);

  const auto shown = [&] {
    std::string plots;
    const reading::Post opener = read("b/1").value();
    for (const polls::Option& option : opener.poll)
      plots += polls::to_text(option.plot.value()) + ";";
    return plots;
  };
  BOOST_TEST(shown() == ";10 11000 0 18750;7 180000;;");
  actions::vote(context, member(members[1]), PostRef::parse("b/1"), {"", "5", "3"});
  BOOST_TEST(shown() == ";10 11000 0 18750;7 180000;5 1e+09;");
  BOOST_TEST(read("b/2").value().poll.at(0).plot.value().answers == 0);
}
