#include <atomic>
#include <boost/test/unit_test.hpp>

#include "tests/random_text.h"
#include "tests/test_site.h"

using namespace breakroom;

BOOST_AUTO_TEST_CASE(racing_migrations_apply_each_step_once) {
  TestSite site(0);
  BOOST_CHECK_THROW(site.connection.connect(), db::OldSchema);
  std::atomic<int> applied = 0;
  site.race(
      4,
      [&](db::Connection& own, int) {
        applied += db::migrate({site.config, site.keys, own, site.clock}, [](WriteTx&, int) {});
      },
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
    returned.push_back(row.text("unnest"));
  BOOST_TEST(returned == texts, boost::test_tools::per_element());
}

BOOST_FIXTURE_TEST_CASE(null_is_an_empty_optional_and_never_a_zero, TestSite) {
  const db::Row row = Tx(connection).one("SELECT NULL::int AS nothing, 0 AS zero");
  BOOST_TEST(!row.maybe<int>("nothing"));
  BOOST_TEST(row.maybe<int>("zero").value() == 0);
  BOOST_CHECK_THROW(row.integer("nothing"), std::logic_error);
  BOOST_CHECK_THROW(row.is_null("misspelt"), std::logic_error);
}

BOOST_FIXTURE_TEST_CASE(any_time_and_date_pass_unchanged, TestSite) {
  std::mt19937_64 random(1);
  Tx tx(connection);
  for (int round = 0; round < 300; ++round) {
    const Time time(Time::duration(random() % 5'000'000'000'000'000));
    const Date date = std::chrono::floor<Days>(time);
    const db::Row row =
        tx.one("SELECT extract(epoch FROM $1::timestamptz) * 1000000 AS time, $2::date AS date",
               {time, date});
    BOOST_TEST(row.bigint("time") == time.time_since_epoch().count());
    BOOST_TEST((row.date("date") == date));
  }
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
