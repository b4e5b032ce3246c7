#include <boost/test/unit_test.hpp>

#include "lib/app/moderation/work_feed.h"
#include "lib/app/posting/reporting.h"
#include "tests/community.h"

BOOST_FIXTURE_TEST_CASE(feed_tells_only_of_its_holders_work_and_ends_with_the_seat, Community) {
  const AccountId ann = join("ann@acme.example");
  add_board("acme", {.access = Access::kDomains, .domains = {"acme.example"}});
  const AccountId holder = seat(Role::kModerator);
  const Secret code = actions::end_work_feed(context, as_staff(holder), true, {}).value();
  const auto mark = [&] { return query(context, actions::read_work_feed, code).value_or("none"); };
  const auto report = [&](const std::string& name) {
    actions::report_post(context, member(ann), PostRef::parse(post(ann, name)),
                         {reports::Reason::kSpam, ""});
  };
  report("acme");
  BOOST_TEST(mark() == "none");
  report("b");
  const std::string first = mark();
  report("acme");
  BOOST_TEST((first != "none" && mark() == first));
  report("b");
  BOOST_TEST(mark() != first);
  seat(std::nullopt, "", holder);
  BOOST_TEST(refusal_of(mark) == "not_found");
}
