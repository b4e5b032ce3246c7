#include <boost/test/unit_test.hpp>

#include "lib/people/companies/companies.h"
#include "tests/test_site.h"

using namespace breakroom;

BOOST_FIXTURE_TEST_CASE(company_network_holds_exactly_its_ranges, TestSite) {
  WriteTx tx(context);
  companies::add_domain(tx, Domain::parse("acme.example"), "Acme");
  companies::set_networks(tx, companies::find(tx, "ACME").value(),
                          "192.0.2.128/25; 2001:db8::/32 198.51.100.7");
  for (const char* inside :
       {"192.0.2.128", "192.0.2.255", "::ffff:192.0.2.200", "2001:db8:ffff::1", "198.51.100.7"}) {
    BOOST_TEST(companies::is_company_network(tx, inside), inside);
  }
  for (const char* outside :
       {"192.0.2.127", "192.0.3.0", "2001:db9::", "198.51.100.8", "unix:", ""}) {
    BOOST_TEST(!companies::is_company_network(tx, outside), outside);
  }
}
