#include <boost/test/unit_test.hpp>

#include "lib/site/site_state.h"
#include "tests/community.h"

BOOST_FIXTURE_TEST_CASE(notice_goes_when_its_time_is_up_and_outdates_the_pages, Community) {
  perform(kOperator, acts::kSetNotice, {{"text", " Back\r\nsoon "}, {"hours", "2"}});
  const std::string since = value("SELECT pages_since FROM site");
  clock.advance(Hours(1));
  site_state::expire_notice(context);
  BOOST_TEST(value("SELECT notice || pages_since FROM site") == "Back soon" + since);
  clock.advance(Hours(1));
  site_state::expire_notice(context);
  BOOST_TEST(value("SELECT notice = '' AND pages_since > " + since + " FROM site") == "t");
}
