#include <atomic>
#include <boost/test/unit_test.hpp>

#include "tests/random_text.h"
#include "tests/test_site.h"

using namespace breakroom;

BOOST_AUTO_TEST_CASE(racing_migrations_apply_each_step_once) {
  TestSite site(false);
  BOOST_CHECK_THROW(site.connection.connect(), db::OldSchema);
  std::atomic<int> applied = 0;
  site.race(
      4, [&](db::Connection& own, int) { applied += db::migrate(own); },
      db::Connection::Use::kMigrating);
  BOOST_TEST(applied == db::schema_version());
  BOOST_TEST(site.value("SELECT count(*) FROM site") == "1");
}

BOOST_FIXTURE_TEST_CASE(nul_is_refused_rather_than_cutting_a_parameter, TestSite) {
  BOOST_CHECK_THROW(Tx(connection).one("SELECT $1::text", {std::string("a\0b", 3)}),
                    std::invalid_argument);
}

BOOST_FIXTURE_TEST_CASE(any_texts_pass_through_an_array_unchanged, TestSite) {
  std::minstd_rand random(1);
  std::vector<std::string> texts(500);
  for (std::string& text : texts)
    text = random_text(random, {"\"", "\\", ",", "{", "}", " ", "NULL", "я", "\n", "'"}, 5);
  std::vector<std::string> returned;
  for (const db::Row& row : Tx(connection).exec("SELECT unnest($1::text[])", {texts}))
    returned.push_back(row.text(0));
  BOOST_TEST(returned == texts, boost::test_tools::per_element());
}

BOOST_FIXTURE_TEST_CASE(lost_session_fails_its_transaction_and_no_later_one, TestSite) {
  const std::string first = value("SELECT pg_backend_pid()");
  BOOST_CHECK_THROW(value("SELECT pg_terminate_backend(pg_backend_pid()), pg_sleep(5)"),
                    db::Unavailable);
  const std::string second = value("SELECT pg_backend_pid()");
  BOOST_TEST(second != first);
  race(1, [&](Connection& own, int) {
    Tx(own).one("SELECT pg_terminate_backend($1, 5000)", {second});
  });
  BOOST_TEST(value("SELECT pg_backend_pid()") != second);
}

BOOST_FIXTURE_TEST_CASE(transaction_that_is_not_committed_leaves_nothing, TestSite) {
  Tx(connection).exec("UPDATE site SET closed = true");
  BOOST_TEST(value("SELECT closed FROM site") == "f");
}
