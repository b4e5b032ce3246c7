#include "lib/app/reading/news.h"

#include <boost/test/unit_test.hpp>

using breakroom::Minutes;
using breakroom::reading::LastVisit;

BOOST_AUTO_TEST_CASE(news_stay_until_half_an_hour_passes_without_a_look) {
  const breakroom::Time start = breakroom::Clock().now();
  LastVisit visit = LastVisit().after_look(10, start);
  BOOST_TEST(visit.since == 0);
  visit = visit.after_look(20, start + Minutes(29)).after_look(30, start + Minutes(58));
  BOOST_TEST(visit.since == 0);
  visit = visit.after_look(40, start + Minutes(88));
  BOOST_TEST(visit.since == 30);
  BOOST_TEST(visit.shown == 40);
}

BOOST_AUTO_TEST_CASE(visit_from_before_a_restore_hides_no_later_post) {
  const breakroom::Time now = breakroom::Clock().now();
  BOOST_TEST((LastVisit{50, 60, now}.after_look(7, now).since == 7));
}
